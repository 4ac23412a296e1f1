// --output: writes the current image.
#include <inttypes.h>

#include "graph/atlas.h"
#include "io/names.h"
#include "steps/alpha.h"
#include "steps/resample.h"
#include "steps/steps.h"
#include "steps/texture/texture.h"

typedef struct {
  const char *path;
  Encoding encoding;
  Size size; // Zero if none was given.
  int64_t columns, mips;
  int usage, alpha;
  int codec; // 0 for auto, and then as a Codec plus 1.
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
  const int64_t columns = output->columns;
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

static bool arrange_slices(const Plan *plan, int64_t columns, Output *output, Error *error) {
  const int64_t slices = plan->graph.picture.slices;
  if (columns != AUTO && output->arrangement != SLICES_ATLAS)
    return refuse(error, "columns= lays out an atlas, and this output's slices %s",
                  output->arrangement == SLICES_APART ? "have a file each" : "follow one another");
  // With one slice, all outputs can share a sweep.
  if (slices == 1 && columns <= 1)
    output->arrangement = SLICES_APART;
  output->columns = output->arrangement != SLICES_ATLAS ? 1
                    : columns == AUTO                   ? atlas_columns(slices)
                                                        : columns;
  return true;
}

// ---- Another size ----

// Multiplies by to / from, and says whether that is whole.
static bool scale_length(int64_t *length, int64_t to, int64_t from) {
  const int64_t rest = *length % from * to;
  const double scaled = (double)*length * (double)to / (double)from;
  if (rest % from != 0 || fabs(scaled) > 2 * (double)MAX_ORIGIN)
    return false;
  *length = *length / from * to + rest / from;
  return true;
}

// Each file gets that size, so the whole plane is scaled as a file is.
static bool resize(Graph *graph, const Options *options, Output *output, Error *error) {
  const Picture *picture = &graph->picture;
  const Size from = rect_size(section_rect(picture, output->region, 0)), to = options->size;
  if (size_equals(from, to))
    return true;
  if (picture->overlap > 0 && section_count(picture) > 1)
    return refuse(
        error, "size= cannot go with --overlap, since the tiles would no longer share their edges");
  Size size = picture->size;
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
  output->image = resample_image(graph, output->image, size, options->usage);
  return true;
}

// ---- The step ----

// For what a file would silently lose of the input that its image stands for.
static void warn_of_losses(Plan *plan, const Options *options, const Output *output) {
  const FileTraits file = output->image.file;
  const Encoding encoding = output->encoding;
  const bool has_integers = encoding.depth < 32 && !encoding.format->floats;
  const bool chose_depth = options->encoding.depth || plan->graph.picture.encoding.depth;
  if (file.strays && has_integers)
    plan_notice(plan, NOTICE_WARNING,
                "much of the input lies outside 0..1, and is clamped; add --normalize or --levels "
                "LO,HI before this, or write floats");
  if (file.is_deep && encoding.depth == 8 && encoding.format->depths[1] && !chose_depth)
    plan_notice(
        plan, NOTICE_WARNING,
        "the input has 16 bits, and this file 8; add depth=16 to keep them, or depth=8 to say so");
  if (output->image.channels == 1 || !format_is_raw(encoding.format))
    return;
  if (file.is_grey_as_colour)
    plan_notice(plan, NOTICE_WARNING,
                "the input is grey in several channels, and this file gets them all; add --channel "
                "r before this for one");
  else if (format_of_path(output->path) == &format_r16)
    plan_notice(plan, NOTICE_WARNING,
                "engines take a .r16 for one channel, and this gets %d; add --channel r before "
                "this, or name it .raw",
                output->image.channels);
}

// Names of raw files say little, so those may have any raw format.
static void warn_of_misleading_name(Plan *plan, const Output *output) {
  const Format *named = format_of_path(output->path), *format = output->encoding.format;
  if (named && named != format && !(format_is_raw(named) && format_is_raw(format)))
    plan_notice(plan, NOTICE_WARNING, "this file is named .%s, but its format is %s",
                named->extension, format->extension);
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  const Picture *picture = &graph->picture;
  Output output = {.path = options->path,
                   .encoding = options->encoding,
                   .image = *image,
                   .region = picture->region,
                   .premultiplied = options->alpha == ALPHA_PREMULTIPLIED};
  const TextureKeys keys = {options->codec == 0 ? AUTO : options->codec - 1, options->mips};
  if (!choose_format(output.path, &output.encoding, error) ||
      !texture_check_keys(keys, options->usage, &output.encoding, error) ||
      !choose_depth(picture, &output.encoding, error) || !read_name(picture, &output, error) ||
      !arrange_slices(plan, options->columns, &output, error))
    return false;
  warn_of_misleading_name(plan, &output);
  warn_of_losses(plan, options, &output);
  if (options->usage == USAGE_NORMAL && image->channels < 3 && !plan->dry_run)
    return refuse(error, "usage=normal needs a normal map, and the image is grey");
  const bool is_known =
      !plan->size_unknown && (options->usage != USAGE_NORMAL || image->channels >= 3);
  // Data is averaged as the file holds it. Colours and normals are averaged straight.
  if (output.premultiplied && options->usage == USAGE_DATA)
    premultiply(graph, &output.image);
  if (is_known && options->size.width && !resize(graph, options, &output, error))
    return false;
  if (is_known && !check_size(picture, &output, error))
    return false;
  if (is_known && output.encoding.format->textures &&
      !texture_add_levels(plan, keys, options->usage, &output, error))
    return false;
  if (output.premultiplied && options->usage != USAGE_DATA)
    premultiply(graph, &output.image);
  graph_add_output(graph, output);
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
               "each slice when the name has {slice}. In .dds and .ktx2 it is a 3D texture.",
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
            {"size", &param_size, offsetof(Options, size), .placeholder = "N|WxH",
             .help = "Resample it to this size, averaged by area where it shrinks"},
            {"usage", &param_choice, offsetof(Options, usage), CHOICES("data", "color", "normal"),
             .fallback = "data",
             .help = "How size= and mipmaps average: as stored; in linear light, weighted by "
                     "alpha, and marked sRGB in a texture; or as "
                     "unit vectors"},
            {"codec", &param_choice, offsetof(Options, codec), CHOICES("auto", CODEC_NAMES),
             .fallback = "auto",
             .help = "Of .dds and .ktx2; auto is bc4 for grey data, bc5 for usage=normal, and else "
                     "bc7; "
                     "or none at 16 and 32 bits"},
            {"mips", &param_integer, offsetof(Options, mips), 0, 1, .fallback = "auto",
             .placeholder = "1|0",
             .help = "Whether to add every smaller level; auto does in .dds and .ktx2"},
            {"alpha", &param_choice, offsetof(Options, alpha), CHOICES(ALPHA_CHOICES),
             .fallback = "straight", .help = "Whether to multiply the colours by alpha"},
            {"columns", &param_integer, offsetof(Options, columns), 1, MAX_SIDE, .fallback = "auto",
             .placeholder = "N", .help = "Of a volume's atlas; auto makes it nearly square"},
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
