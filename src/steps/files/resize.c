#include "steps/files/resize.h"

#include <string.h>

// ---- The keys ----

static bool parse_size(const Param *param, const char *text, void *value) {
  OutputSize *size = value;
  const char *end = text;
  *size = (OutputSize){.most = size->most, .is_power_of_two = strcmp(text, "pow2") == 0};
  if (strchr(text, '%'))
    return read_real(&end, 0, 1e6, &size->percent) && size->percent > 0 && strcmp(end, "%") == 0;
  return size->is_power_of_two || param_size.parse(param, text, &size->pixels);
}

static void describe_size(const Param *param, Line *line) {
  param_size.describe(param, line);
  line_add(line, "; a share, such as 50%%; or pow2");
}

const ParamType param_output_size = {sizeof(OutputSize), parse_size, describe_size};

static int64_t scale_side(int64_t side, double factor) {
  return clamp((int64_t)floor((double)side * factor + 0.5), 1, 2 * (int64_t)MAX_SIDE);
}

// The nearest by ratio, unless that exceeds `most`.
static int64_t nearest_power_of_two(int64_t side, int64_t most) {
  int64_t power = 1;
  while (2 * power * power < side * side && (most == 0 || 2 * power <= most))
    power *= 2;
  return power;
}

Size wanted_size(OutputSize keys, Size size) {
  if (keys.pixels.width)
    size = keys.pixels;
  if (keys.percent > 0)
    size = (Size){scale_side(size.width, keys.percent / 100),
                  scale_side(size.height, keys.percent / 100)};
  const int64_t longest = larger(size.width, size.height);
  if (keys.most && longest > keys.most) {
    const double factor = (double)keys.most / (double)longest;
    size = (Size){scale_side(size.width, factor), scale_side(size.height, factor)};
  }
  if (keys.is_power_of_two)
    size = (Size){nearest_power_of_two(size.width, keys.most),
                  nearest_power_of_two(size.height, keys.most)};
  return size;
}

// ---- Resampling ----

// Multiplies the length by to / from. Returns false if the result is fractional or too large.
static bool scale_length(int64_t *length, int64_t to, int64_t from) {
  const int64_t rest = *length % from * to;
  const double scaled = (double)*length * (double)to / (double)from;
  if (rest % from != 0 || fabs(scaled) > 2 * (double)MAX_ORIGIN)
    return false;
  *length = *length / from * to + rest / from;
  return true;
}

bool resize_output(Graph *graph, Size to, Interpolation interpolation, Output *output,
                   Error *error) {
  const Picture *picture = &graph->picture;
  const Size from = rect_size(section_rect(picture, output->region, 0));
  if (size_equals(from, to))
    return true;
  if (picture->overlap > 0 && section_count(picture) > 1)
    return refuse(
        error, "size= cannot go with --overlap, since the tiles would no longer share their edges");
  Size size = output->image.nodes[0]->size;
  Rect *region = &output->region;
  if (!scale_length(&size.width, to.width, from.width) ||
      !scale_length(&size.height, to.height, from.height) ||
      !scale_length(&region->x, to.width, from.width) ||
      !scale_length(&region->y, to.height, from.height) ||
      larger(size.width, size.height) > MAX_SIDE)
    return refuse(error,
                  "size= must scale --size and the start of --region to whole pixels, and --size "
                  "to at most %d",
                  MAX_SIDE);
  region->width = to.width * picture->sections.width;
  region->height = to.height * picture->sections.height;
  resample_image(graph, &output->image, size, interpolation);
  return true;
}
