// --output: writes the current image.
#include <inttypes.h>

#include "graph/atlas.h"
#include "io/names.h"
#include "steps/steps.h"

typedef struct {
  const char *path;
  Encoding encoding;
} Options;

static bool choose_format(const char *path, Encoding *encoding, Error *error) {
  if (!encoding->format)
    encoding->format = format_of_path(path);
  if (!encoding->format && path_is_stream(path))
    encoding->format = &format_png;
  if (!encoding->format)
    return refuse(error, "the extension must be one of %s; or give --format", format_names().text);
  return true;
}

// The setting is a wish for all outputs, so a format with one depth passes it over. A key is not.
static bool choose_depth(const Picture *picture, Encoding *encoding, Error *error) {
  const int *depths = encoding->format->depths;
  if (!encoding->depth && depths[1])
    encoding->depth = picture->encoding.depth;
  if (!encoding->depth)
    encoding->depth = depths[0];
  Line allowed = {0};
  for (int i = 0; i < COUNT(encoding->format->depths) && depths[i]; i++) {
    if (depths[i] == encoding->depth)
      return true;
    line_add(&allowed, "%s%d", i ? " or " : "", depths[i]);
  }
  return refuse(error, "the depth of a .%s must be %s, not %d", encoding->format->extension,
                allowed.text, encoding->depth);
}

static bool check_size(const Picture *picture, const Output *output, Error *error) {
  const Format *format = output->encoding.format;
  const int64_t slices = output->arrangement == SLICES_APART ? 1 : picture->slices;
  const int64_t columns = output->arrangement == SLICES_ATLAS ? atlas_columns(slices) : 1;
  const Rect section = section_rect(picture, output->region, 0);
  const int64_t width = section.width * columns;
  const int64_t height = section.height * divide_up(slices, columns);
  const int64_t side = format->max_side ? format->max_side : format->volumes ? INT64_MAX : MAX_SIDE;
  const int64_t most = format->max_pixels ? format->max_pixels : MAX_FILE_PIXELS;
  if (larger(width, height) <= side && height <= most / width)
    return true;
  return refuse(error, "%" PRId64 "x%" PRId64 "%s is too large: a .%s has at most %" PRId64 " %s",
                width, height, slices > 1 ? ", with all the slices," : "", format->extension,
                larger(width, height) > side ? side : most,
                larger(width, height) > side ? "a side" : "pixels");
}

static bool read_name(const Picture *picture, Output *output, Error *error) {
  bool used[NAME_FIELDS] = {0};
  if (!find_name_fields(output->path, used, error))
    return false;
  output->arrangement = used[NAME_SLICE]                   ? SLICES_APART
                        : output->encoding.format->volumes ? SLICES_STACKED
                                                           : SLICES_ATLAS;
  const bool distinct = (used[NAME_X] || picture->sections.width == 1) &&
                        (used[NAME_Y] || picture->sections.height == 1);
  if (!distinct && !path_is_stream(output->path))
    return refuse(error, "with --tiles, put {x} and {y} in the name");
  return true;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  const Picture *picture = &plan->graph.picture;
  Output output = {.path = options->path,
                   .encoding = options->encoding,
                   .image = *image,
                   .region = picture->region};
  if (!choose_format(output.path, &output.encoding, error) ||
      !choose_depth(picture, &output.encoding, error) || !read_name(picture, &output, error))
    return false;
  if (!plan->size_unknown && !check_size(picture, &output, error))
    return false;
  // With one slice, all outputs can share a sweep.
  if (picture->slices == 1)
    output.arrangement = SLICES_APART;
  graph_add_output(&plan->graph, output);
  return true;
}

const Step step_output = {
    .name = "output",
    .letter = 'o',
    .role = STEP_SINK,
    .summary = "Write the current image; - is stdout",
    .details = "It may appear many times. A lone one that stands before every step writes the "
               "final image. Missing folders are created, and the file appears whole or not at "
               "all. Stdout gets a PNG unless --format says otherwise, and reports then go to "
               "stderr. A volume goes to an image format as an atlas, row by row, or as a file for "
               "each slice when the name has {slice}.",
    .example = "-o height.png depth=16 --blur 4 -o soft.npy",
    .main = {.name = "file",
             .type = &param_file,
             .offset = offsetof(Options, path),
             .placeholder = "FILE",
             .help = "Its extension gives the format"},
    .keys =
        (const Param[]){
            {.name = "depth",
             .type = &param_depth,
             .offset = offsetof(Options, encoding.depth),
             .placeholder = "BITS",
             .help = "Bits a sample, in place of --depth"},
            {.name = "format", .offset = offsetof(Options, encoding.format), .setting = true},
            {.name = "flip", .offset = offsetof(Options, encoding.flip), .setting = true},
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
