// --input
#include <inttypes.h>

#include "cpu/load.h"
#include "steps/steps.h"

typedef struct {
  const char *path;
  int depth;
  bool flip;
} Options;

// Reads the file the first time that this step asks for it.
static const Reading *find_reading(Plan *plan, const Options *options, Error *error) {
  const Picture *picture = &plan->graph.picture;
  const RawHint hint = {picture->size.width, picture->size.height, larger(picture->slices, 1),
                        options->depth};
  if (!raster_check_hint(options->path, hint, error))
    return NULL;
  return plan_read_image(plan, options, options->path, hint, error);
}

static bool find_size(Plan *plan, const void *options, Error *error) {
  const Reading *reading = find_reading(plan, options, error);
  if (!reading)
    return false;
  const Raster *raster = reading->raster;
  Picture *picture = &plan->graph.picture;
  if (plan->dry_run) {
    plan->size_unknown = picture->size.width == 0;
    plan->slices_unknown = picture->slices == 0;
    return true;
  }
  if (picture->size.width == 0)
    picture->size = (Size){raster->width, raster->height};
  if (picture->slices == 0)
    picture->slices = raster->slices;
  return true;
}

static Line shape_text(int64_t width, int64_t height, int64_t slices) {
  Line text = {0};
  line_add(&text, "%" PRId64 "x%" PRId64, width, height);
  if (slices > 1)
    line_add(&text, " in %" PRId64 " slices", slices);
  return text;
}

static void place_load(const Node *node, const Placement *at, void *params) {
  const Raster *raster = node->data;
  Load *load = params;
  const size_t slice_bytes = raster->slices > 1 ? raster_bytes(raster) / (size_t)raster->slices : 0;
  load->samples = (const char *)raster->samples + slice_bytes * (size_t)at->slice +
                  load->channel * raster->depth / 8;
  load->x = at->rect.x;
  load->y = at->rect.y;
}

static Image load_channels(Graph *graph, const Raster *raster, bool flip) {
  static const Operation operation = {.name = "load",
                                      .kind = NODE_LOCAL,
                                      .params_size = sizeof(Load),
                                      .cost = 0.5,
                                      .native = CPU_LEVELS(load),
                                      .place = place_load};
  Load load = {.width = raster->width,
               .height = raster->height,
               .pixel_samples = raster->channels,
               .depth = raster->depth,
               .wraps = graph->picture.seamless,
               .flip = flip};
  Image image = {.channels = raster->channels};
  for (; load.channel < raster->channels; load.channel++)
    image.nodes[load.channel] =
        graph_add(graph, (Node){&operation, &load, .data = raster, .bound = raster->bound});
  if (raster->channels != 2)
    return image;
  const Node *first = image.nodes[0], *second = image.nodes[1];
  return raster->grey_and_alpha ? (Image){4, {first, first, first, second}}
                                : (Image){3, {first, second, constant_node(graph, 0)}};
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  const Picture *picture = &plan->graph.picture;
  const Reading *reading = find_reading(plan, options, error);
  if (!reading)
    return false;
  const Raster *raster = reading->raster;
  if (plan->dry_run) {
    *image = grey_image(constant_node(&plan->graph, 0));
    return true;
  }
  if (raster->width != picture->size.width || raster->height != picture->size.height ||
      (raster->slices != picture->slices && raster->slices != 1))
    return fail(error, "%s is %s, and the job is %s", reading->path,
                shape_text(raster->width, raster->height, raster->slices).text,
                shape_text(picture->size.width, picture->size.height, picture->slices).text);

  *image = load_channels(&plan->graph, raster, options->flip);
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
             .help = "The image, of up to 2^30 pixels; its name may have {seed}"},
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
    .add_nodes = add_nodes,
};
