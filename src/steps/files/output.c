// --output: writes the current image.
#include <inttypes.h>
#include <string.h>

#include "graph/atlas.h"
#include "io/names.h"
#include "steps/files/maps.h"
#include "steps/files/shown.h"
#include "steps/files/stored.h"
#include "steps/files/texture.h"
#include "steps/filter/alpha.h"
#include "steps/filter/resample.h"
#include "steps/steps.h"

static bool choose_format(const Storage *storage, const char *path, Encoding *encoding,
                          Error *error) {
  if (!encoding->format)
    encoding->format = format_of_path(path);
  if (!encoding->format && storage_is_stream(storage, path))
    encoding->format = &format_png;
  if (!encoding->format)
    return refuse(error, "the extension must be one of %s; or give --format", format_names().text);
  return true;
}

// The format's greatest depth that does not exceed `most`, or its default if there is none.
static int deepest_up_to(const Format *format, int most) {
  int depth = 0;
  for (int i = 0; i < COUNT(format->depths); i++)
    if (format->depths[i] <= most)
      depth = (int)larger(depth, format->depths[i]);
  return depth ? depth : format->depths[0];
}

static int default_depth(const Format *format, Image image) {
  int bits = image.units == UNITS_MEASURED ? 32 : 8; // Only floats keep measurements.
  for (int i = 0; i < image.channels; i++)
    bits = (int)larger(bits, image.nodes[i]->lineage.file_bits);
  return format->follows_input_depth ? deepest_up_to(format, bits) : format->depths[0];
}

// --depth applies to every output, so a format that has only one depth ignores it. The key depth=
// applies to one output, and is refused if the format lacks that depth.
static bool choose_depth(const Picture *picture, Output *output, Error *error) {
  Encoding *encoding = &output->encoding;
  const Format *format = encoding->format;
  const int *depths = format->depths;
  if (encoding->depth == DEPTH_HIGH) // Half floats have only 11 significant bits.
    encoding->depth = format->floats ? depths[0] : deepest_up_to(format, 16);
  if (!encoding->depth && depths[1])
    encoding->depth = picture->encoding.depth;
  if (!encoding->depth)
    encoding->depth = default_depth(format, output->image);
  for (int i = 0; i < COUNT(format->depths); i++)
    if (depths[i] == encoding->depth)
      return true;
  return refuse(error, "the depth of a .%s must be %s, not %d", format->extension,
                format_depths(format, " or ").text, encoding->depth);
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

static bool read_placeholders(const Plan *plan, Output *output, Error *error) {
  const Picture *picture = &plan->graph.picture;
  bool used[NAME_FIELDS] = {0};
  if (!find_name_fields(output->path, used, error))
    return false;
  output->arrangement = used[NAME_SLICE]                   ? SLICES_APART
                        : output->encoding.format->volumes ? SLICES_STACKED
                                                           : SLICES_ATLAS;
  const bool distinct = (used[NAME_X] || picture->sections.width == 1) &&
                        (used[NAME_Y] || picture->sections.height == 1);
  if (!distinct && !storage_is_stream(plan->job->storage, output->path))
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

// ---- The key size= ----

// Multiplies the length by to / from. Returns false if the result is fractional or too large.
static bool scale_length(int64_t *length, int64_t to, int64_t from) {
  const int64_t rest = *length % from * to;
  const double scaled = (double)*length * (double)to / (double)from;
  if (rest % from != 0 || fabs(scaled) > 2 * (double)MAX_ORIGIN)
    return false;
  *length = *length / from * to + rest / from;
  return true;
}

// size= is the size of each file. With --region or --tiles, the whole picture is scaled by the same
// factor as one file.
static bool resize(Graph *graph, const OutputOptions *options, Output *output, Error *error) {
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
  resample_image(graph, &output->image, size, options->interpolation);
  return true;
}

// ---- The step ----

static void warn_of_equal_channels(Plan *plan, const Output *output) {
  if (format_is_raw(output->encoding.format) && output->image.channels > 1 &&
      is_grey(output->image))
    plan_notice(plan, NOTICE_WARNING,
                "the input is grey in several channels, and this file gets them all; add --channel "
                "r before this for one");
}

// Raw extensions are used loosely, so a file with one of them may have any raw format.
static void warn_of_misleading_name(Plan *plan, const Output *output) {
  const Format *named = format_of_path(output->path), *format = output->encoding.format;
  if (named && named != format && !(format_is_raw(named) && format_is_raw(format)))
    plan_notice(plan, NOTICE_WARNING, "this file is named .%s, but its format is %s",
                named->extension, format->extension);
}

static Usage stored_usage(const Output *output, TextureKeys keys) {
  const Format *format = output->encoding.format;
  const Usage usage = output->image.meaning.usage;
  if (format->textures)
    return texture_usage(keys, output->encoding.depth, usage);
  return usage_is_light(usage) && usage_is_light(format->light) ? format->light : usage;
}

static bool add_file(Plan *plan, const OutputOptions *options, Image image, Error *error) {
  Graph *graph = &plan->graph;
  const Picture *picture = &graph->picture;
  Output output = {.path = options->path,
                   .encoding = options->encoding,
                   .image = image,
                   .region = picture->region};
  const TextureKeys keys = {options->codec == 0 ? AUTO : options->codec - 1, options->mips};
  if (!choose_format(plan->job->storage, output.path, &output.encoding, error) ||
      !texture_check_keys(keys, keys_usage(options->keys), &output.encoding, error) ||
      !choose_depth(picture, &output, error) || !read_placeholders(plan, &output, error) ||
      !arrange_slices(plan, options->columns, &output, error) ||
      !apply_usage_keys(plan, options->keys, &output, error))
    return false;
  warn_of_misleading_name(plan, &output);
  fit_range(plan, &output);
  // Data is premultiplied before it is resampled, and colours and normals after.
  const Usage usage = stored_usage(&output, keys);
  const bool is_premultiplied_first =
      output.premultiplied && output.image.meaning.usage == USAGE_DATA;
  if (is_premultiplied_first)
    premultiply(graph, &output.image);
  const bool is_size_known = !plan->size_unknown;
  if (is_size_known && options->size.width && !resize(graph, options, &output, error))
    return false;
  if (is_size_known && !check_size(picture, &output, error))
    return false;
  fit_format(graph, usage, &output);
  warn_of_equal_channels(plan, &output);
  Output shown = output;
  shown.premultiplied = is_premultiplied_first;
  if (is_size_known && output.encoding.format->textures &&
      !texture_add_levels(plan, keys, &output, error))
    return false;
  if (output.premultiplied && usage != USAGE_DATA)
    restore_premultiplied(graph, &output.image);
  add_tag(graph, &output);
  graph_add_output(graph, output);
  if (plan->job->is_shown)
    show_output(graph, shown);
  return true;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const OutputOptions *options = step_options;
  if (!options->path) {
    show_final_image(&plan->graph, *image);
    return true;
  }
  if (!name_has_map(options->path))
    return add_file(plan, options, *image, error);
  MapFile files[MOST_MAP_FILES];
  const int count = list_map_files(&plan->graph, options, *image, files, error);
  for (int i = 0; i < count; i++)
    if (!add_file(plan, &files[i].options, files[i].image, error))
      return blame(error, "its %s map", files[i].name);
  return count > 0;
}

static bool parse_depth(const Param *param, const char *text, void *value) {
  *(int *)value = DEPTH_HIGH;
  return strcmp(text, "high") == 0 || param_depth.parse(param, text, value);
}

static const ParamType param_output_depth = {
    sizeof(int), parse_depth, .allowed = "8, 16 or 32; or high, for the format's best for heights"};

#define AT(field) offsetof(OutputOptions, field)

const Step step_output = {
    .name = "output",
    .letter = 'o',
    .role = STEP_SINK,
    .summary = "Write the current image; - is stdout",
    .details =
        "It may appear many times. Missing folders are created, and the file appears whole or not "
        "at all. Stdout gets a PNG unless --format says otherwise, and reports then go to stderr. "
        "A volume goes to an image format as an atlas, or as a file for each slice when the name "
        "has {slice}. A material goes to a file for each map when the name has {map}, and each key "
        "then applies to the maps that can take it. Colour is converted to what the format holds.",
    .example = "-o height.png depth=16 --blur 4 -o soft.npy",
    .main = {"file", &param_file, AT(path), .placeholder = "FILE",
             .help = "Its extension gives the format"},
    .keys =
        (const Param[]){
            {"depth", &param_output_depth, AT(encoding.depth), .placeholder = "BITS",
             .help = "Bits a sample, in place of --depth"},
            {.name = "format", .offset = AT(encoding.format), .setting = true},
            {.name = "flip", .offset = AT(encoding.flip), .setting = true},
            {"size", &param_size, AT(size), .placeholder = "N|WxH",
             .help = "Resample it to this size, averaged by area where it shrinks"},
            INTERPOLATION_KEY(AT(interpolation)),
            {"usage", &param_choice, AT(keys.usage), CHOICES("auto", USAGE_NAMES),
             .fallback = "auto", .help = "What the image holds, in place of its own usage"},
            {"y", &param_choice, AT(keys.green), CHOICES(GREEN_CHOICES), .fallback = "auto",
             .help = "Convert normals so that their green points this way"},
            {"codec", &param_choice, AT(codec), CHOICES("auto", CODEC_NAMES), .fallback = "auto",
             .help = "The compression of .dds and .ktx2; auto is bc4 for grey data, bc5 for "
                     "normals, and else bc7; "
                     "or none at 16 and 32 bits"},
            {"mips", &param_integer, AT(mips), 0, 1, .fallback = "auto", .placeholder = "1|0",
             .help = "Whether to add every smaller level; auto does in .dds and .ktx2"},
            {"alpha", &param_choice, AT(keys.alpha), CHOICES(ALPHA_CHOICES), .fallback = "auto",
             .help = "Whether to multiply the colours by alpha, as auto does in EXR; independent "
                     "means that the fourth channel is not opacity"},
            {"columns", &param_integer, AT(columns), 1, MAX_SIDE, .fallback = "auto",
             .placeholder = "N",
             .help = "The columns of a volume's atlas; auto makes it nearly square"},
            {0},
        },
    .options_size = sizeof(OutputOptions),
    .add_nodes = add_nodes,
};
