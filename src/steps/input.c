// --input
#include <inttypes.h>

#include "graph/planes.h"
#include "steps/steps.h"

typedef struct {
  const char *path;
  int depth;
  bool flip;
} Options;

// Reads the file the first time that this step asks for it.
static const Raster *find_raster(Graph *graph, const Options *options, Error *error) {
  for (Reading *earlier = graph->readings; earlier; earlier = earlier->next)
    if (earlier->reader == options) {
      earlier->outputs_before = graph->output_count; // It was read ahead of its turn, for its size.
      return &earlier->raster;
    }
  Reading *reading = graph_note_reading(graph, options, options->path, error);
  const Picture *picture = &graph->picture;
  const RawHint hint = {picture->size.width, picture->size.height, larger(picture->slices, 1),
                        options->depth};
  const bool good = reading && raster_check_hint(options->path, hint, error) &&
                    (graph->rehearsal || raster_read(options->path, hint, &reading->raster, error));
  return good ? &reading->raster : NULL;
}

static bool find_size(Graph *graph, const void *options, Error *error) {
  const Raster *raster = find_raster(graph, options, error);
  Picture *picture = &graph->picture;
  graph->size_unknown = graph->rehearsal && !picture->size.width;
  graph->slices_unknown = graph->rehearsal && !picture->slices;
  if (raster && !picture->size.width)
    picture->size = (Size){raster->width, raster->height};
  if (raster && !picture->slices)
    picture->slices = raster->slices;
  return raster != NULL;
}

static Line shape_text(int64_t width, int64_t height, int64_t slices) {
  Line text = {0};
  line_add(&text, "%" PRId64 "x%" PRId64, width, height);
  if (slices > 1)
    line_add(&text, " in %" PRId64 " slices", slices);
  return text;
}

static double raster_bound(const Raster *raster) {
  float bound = 1;
  for (size_t i = 0; raster->depth == 32 && i < raster_bytes(raster) / sizeof(float); i++) {
    const float value = fabsf(((const float *)raster->samples)[i]);
    if (!(value <= bound))
      bound = isnan(value) ? INFINITY : value;
  }
  return bound;
}

static bool plan(Graph *graph, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  const Picture *picture = &graph->picture;
  const Raster *raster = find_raster(graph, options, error);
  if (!raster)
    return false;
  if (graph->rehearsal) {
    *image = grey_image(constant_plane(graph, 0));
    return true;
  }
  if (raster->width != picture->size.width || raster->height != picture->size.height ||
      (raster->slices != picture->slices && raster->slices != 1))
    return fail(error, "%s is %s, and the job is %s", options->path,
                shape_text(raster->width, raster->height, raster->slices).text,
                shape_text(picture->size.width, picture->size.height, picture->slices).text);

  const double bound = raster_bound(raster);
  int *planes = image->planes;
  for (int i = 0; i < raster->channels; i++) {
    Pass pass = load_pass(graph, raster, i, options->flip);
    pass.bound = bound;
    planes[i] = graph_add(graph, pass);
  }
  image->channels = raster->channels;
  if (raster->channels == 2)
    *image = raster->grey_and_alpha ? (Image){4, {planes[0], planes[0], planes[0], planes[1]}}
                                    : (Image){3, {planes[0], planes[1], constant_plane(graph, 0)}};
  return true;
}

const Step step_input = {
    .name = "input",
    .letter = 'i',
    .role = STEP_SOURCE,
    .summary = "Load an image; - is stdin",
    .details =
        "It reads PNG, EXR, NumPy arrays, JPEG, BMP and Radiance HDR by their content, and TGA "
        "and raw files by their extension. Samples are taken as stored, with no gamma. The "
        "first input gives the job its size unless --size does, and the others must match. "
        "A raw file is one channel, and square unless the size is known. A flat image "
        "serves for every slice of a volume.",
    .example = "-i height.png --normal-map -o normal.png",
    .main = {"file", &param_input, offsetof(Options, path), .placeholder = "FILE",
             .help = "The image, of up to 2^30 pixels"},
    .keys =
        (const Param[]){
            {"depth", &param_depth, offsetof(Options, depth), .placeholder = "BITS",
             .help = "Bits a sample, which a .raw needs"},
            {"flip", &param_flag, offsetof(Options, flip), .fallback = "0",
             .help = "The file has its bottom row first"},
            {0},
        },
    .options_size = sizeof(Options),
    .find_size = find_size,
    .plan = plan,
};
