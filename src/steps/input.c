// --input
#include <inttypes.h>

#include "cpu/load.h"
#include "steps/alpha.h"
#include "steps/resample.h"
#include "steps/steps.h"

enum { FIT_NONE, FIT_STRETCH, FIT_COVER, FIT_REPEAT };

typedef struct {
  const char *path;
  int depth, fit, alpha;
  bool flip, as_stored;
} Options;

// Reads the file the first time that this step asks for it.
static const Reading *find_reading(Plan *plan, const Options *options, Error *error) {
  const Picture *picture = &plan->graph.picture;
  const Size size = options->fit == FIT_NONE ? picture->size : (Size){0};
  const ReadHint hint = {size.width, size.height, larger(picture->slices, 1), options->depth,
                         options->as_stored};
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

// ---- Loading ----

static void place_load(const Node *node, const Placement *at, void *params) {
  const Raster *raster = node->data;
  Load *load = params;
  const size_t slice_bytes = raster->slices > 1 ? raster_bytes(raster) / (size_t)raster->slices : 0;
  load->samples = (const char *)raster->samples + slice_bytes * (size_t)at->slice +
                  load->first * raster->depth / 8;
  load->x = at->rect.x;
  load->y = at->rect.y;
}

// The largest part about the centre that has the picture's shape, to the nearest pixel.
static Rect covering_part(Size file, Size picture) {
  const int64_t width = (2 * file.height * picture.width + picture.height) / (2 * picture.height);
  const int64_t height = (2 * file.width * picture.height + picture.width) / (2 * picture.width);
  const Size part = {clamp(width, 1, file.width), clamp(height, 1, file.height)};
  return (Rect){(file.width - part.width) / 2, (file.height - part.height) / 2, part.width,
                part.height};
}

// At the file's own size, unless it repeats.
static Image load_channels(Graph *graph, const Raster *raster, const Options *options) {
  static const Operation operation = {.name = "load",
                                      .kind = NODE_LOCAL,
                                      .params_size = sizeof(Load),
                                      .cost = 0.5,
                                      .native = CPU_LEVELS(load),
                                      .place = place_load};
  const Picture *picture = &graph->picture;
  const Size file = {raster->width, raster->height};
  const Rect part =
      options->fit == FIT_COVER ? covering_part(file, picture->size) : size_rect(file);
  const bool repeats = options->fit == FIT_REPEAT;
  const int64_t top = options->flip ? file.height - 1 - part.y : part.y;
  Load load = {.row_samples = (options->flip ? -file.width : file.width) * raster->channels,
               .size = rect_size(part),
               .period = repeats && picture->seamless ? picture->size : rect_size(part),
               .first = (top * file.width + part.x) * raster->channels,
               .pixel_samples = raster->channels,
               .depth = raster->depth,
               .wraps = picture->seamless || repeats};
  const Size size = repeats ? picture->size : load.size;
  Image image = {.channels = raster->channels};
  for (int i = 0; i < raster->channels; i++, load.first++)
    image.nodes[i] = graph_add(
        graph, (Node){&operation, &load, .data = raster, .size = size, .bound = raster->bound});
  if (raster->channels == 2 && raster->grey_and_alpha)
    return (Image){4, {image.nodes[0], image.nodes[0], image.nodes[0], image.nodes[1]}};
  return image;
}

// ---- Checks ----

static Line shape_text(int64_t width, int64_t height, int64_t slices) {
  Line text = {0};
  line_add(&text, "%" PRId64 "x%" PRId64, width, height);
  if (slices > 1)
    line_add(&text, " in %" PRId64 " slices", slices);
  return text;
}

static bool check_shape(const Picture *picture, const Reading *reading, int fit, Error *error) {
  const Raster *raster = reading->raster;
  const bool slices_match = raster->slices == picture->slices || raster->slices == 1;
  if (slices_match &&
      (fit != FIT_NONE || size_equals((Size){raster->width, raster->height}, picture->size)))
    return true;
  return fail(error, "%s is %s, and the job is %s%s", reading->path,
              shape_text(raster->width, raster->height, raster->slices).text,
              shape_text(picture->size.width, picture->size.height, picture->slices).text,
              slices_match ? "; add fit=stretch, fit=cover or fit=repeat" : "");
}

static void warn_of_surprises(Plan *plan, const Raster *raster, const Options *options) {
  const Picture *picture = &plan->graph.picture;
  if (raster->says_premultiplied && options->alpha == ALPHA_STRAIGHT)
    plan_notice(plan, NOTICE_WARNING,
                "the file says that its colours are multiplied by alpha; add alpha=premultiplied "
                "to undo that");
  if (options->fit == FIT_REPEAT && picture->seamless &&
      (picture->size.width % raster->width != 0 || picture->size.height % raster->height != 0))
    plan_notice(plan, NOTICE_WARNING,
                "the job's size is no multiple of the file's, so the result does not tile");
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  const Reading *reading = find_reading(plan, options, error);
  if (!reading)
    return false;
  if (plan->dry_run) {
    *image = grey_image(constant_node(graph, 0));
    return true;
  }
  const Raster *raster = reading->raster;
  if (!check_shape(&graph->picture, reading, options->fit, error))
    return false;
  warn_of_surprises(plan, raster, options);
  *image =
      resample_image(graph, load_channels(graph, raster, options), graph->picture.size, USAGE_DATA);
  if (image->channels == 2)
    *image = (Image){3, {image->nodes[0], image->nodes[1], constant_node(graph, 0)}};
  if (options->alpha == ALPHA_PREMULTIPLIED)
    unpremultiply(graph, image);
  image->file = (FileTraits){raster->is_deep, raster->strays, raster->is_grey_as_colour};
  return true;
}

#define AT(field) offsetof(Options, field)

const Step step_input = {
    .name = "input",
    .letter = 'i',
    .role = STEP_SOURCE,
    .summary = "Load an image; - is stdin",
    .details =
        "It reads PNG, TIFF, EXR, NumPy arrays, JPEG, BMP, PGM, PPM, PFM and Radiance HDR by their "
        "content, and TGA, SRTM .hgt and raw files by their extension. Samples are taken as "
        "stored, with no gamma, and the image is turned upright. The "
        "first input gives the job its size unless --size does, and the others must match or have "
        "fit=. "
        "A raw file is one channel, and square unless the size is known. A flat image "
        "serves for every slice of a volume.",
    .example = "-i height.png --normal-map -o normal.png",
    .main = {"file", &param_input, AT(path), .placeholder = "FILE",
             .help = "The image, of up to 2^30 pixels; its name may have {seed}"},
    .keys =
        (const Param[]){
            {"depth", &param_depth, AT(depth), .placeholder = "BITS",
             .help = "Bits a sample, which a .raw needs"},
            {"flip", &param_flag, AT(flip), .fallback = "0",
             .help = "The file has its bottom row first"},
            {"fit", &param_choice, AT(fit), CHOICES("none", "stretch", "cover", "repeat"),
             .fallback = "none",
             .help = "For a file of another size: resample it, resample and crop it, or repeat it"},
            {"as-stored", &param_flag, AT(as_stored), .fallback = "0",
             .help = "Apply no orientation, TGA column order or EXR display window"},
            {"alpha", &param_choice, AT(alpha), CHOICES(ALPHA_CHOICES), .fallback = "straight",
             .help = "Whether the file's colours are multiplied by alpha"},
            {0},
        },
    .options_size = sizeof(Options),
    .find_size = find_size,
    .add_nodes = add_nodes,
};
