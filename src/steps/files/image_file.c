#include "steps/files/image_file.h"

#include <inttypes.h>

#include "graph/atlas.h"
#include "io/names.h"
#include "steps/files/shown.h"
#include "steps/files/stored.h"
#include "steps/files/texture.h"
#include "steps/filter/alpha.h"
#include "steps/filter/resample.h"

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

// A texture's own atlas is laid out with its levels.
static bool arrange_slices(const Plan *plan, const OutputOptions *options, Output *output,
                           Error *error) {
  const int64_t slices = plan->graph.picture.slices;
  const int64_t columns = options->layout == LAYOUT_ATLAS && output->encoding.format->textures
                              ? AUTO
                              : options->columns;
  if (options->layout && output->arrangement == SLICES_APART)
    return refuse(error, "layout= puts the slices in one file, so its name cannot have {slice}");
  if (columns != AUTO && output->arrangement != SLICES_ATLAS)
    return refuse(error, "columns= lays out an atlas, and this output's slices %s",
                  output->arrangement == SLICES_APART ? "have a file each"
                  : output->encoding.format->textures ? "follow one another, unless layout=atlas"
                                                      : "follow one another");
  // With one slice, all outputs can share a sweep.
  if (slices == 1 && columns <= 1)
    output->arrangement = SLICES_APART;
  output->columns = output->arrangement != SLICES_ATLAS ? 1
                    : columns == AUTO                   ? atlas_columns(slices)
                                                        : columns;
  return true;
}

// ---- Entry points ----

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

static Usage stored_usage(const Output *output) {
  const Format *format = output->encoding.format;
  const Usage usage = output->image.meaning.usage;
  if (format->textures)
    return texture_usage(output->texture.codec, output->encoding.depth, usage);
  return usage_is_light(usage) && usage_is_light(format->light) ? format->light : usage;
}

// Settles all that does not change the image's pixels: the depth, the arrangement and a texture's
// format. `size` becomes the size of each slice of each file.
static bool choose_encoding(Plan *plan, const OutputOptions *options, Output *output, Size *size,
                            Error *error) {
  const Picture *picture = &plan->graph.picture;
  const bool is_texture = output->encoding.format->textures;
  if (!texture_check_keys(options, &output->encoding, error) ||
      !choose_depth(picture, output, error) || !read_placeholders(plan, output, error) ||
      !arrange_slices(plan, options, output, error) ||
      !apply_usage_keys(plan, options->keys, output, error))
    return false;
  follow_engine(plan, options, output);
  *size = wanted_size(options->size, rect_size(section_rect(picture, output->region, 0)));
  return !is_texture || texture_choose(plan, options, output, size, error);
}

bool add_file(Plan *plan, const OutputOptions *options, Output output, Error *error) {
  Graph *graph = &plan->graph;
  Size size;
  output.path = options->path;
  output.encoding = options->encoding;
  warn_of_misleading_name(plan, &output);
  if (!choose_encoding(plan, options, &output, &size, error))
    return false;
  fit_range(plan, &output);
  // Data is premultiplied before it is resampled, and colours and normals after.
  const Usage usage = stored_usage(&output);
  const bool is_premultiplied_first =
      output.premultiplied && output.image.meaning.usage == USAGE_DATA;
  if (is_premultiplied_first)
    premultiply(graph, &output.image);
  const Output unresized = output;
  const bool is_size_known = !plan->size_unknown;
  if (is_size_known && (!resize_output(graph, size, options->interpolation, &output, error) ||
                        !check_size(&graph->picture, &output, error)))
    return false;
  fit_format(graph, usage, &output);
  warn_of_equal_channels(plan, &output);
  Output shown = output;
  shown.premultiplied = is_premultiplied_first;
  shown.texture = (Layout){0};
  if (is_size_known && output.encoding.format->textures)
    texture_add_levels(plan, options, &unresized, &output);
  else
    output.texture = (Layout){0};
  if (output.premultiplied && usage != USAGE_DATA)
    restore_premultiplied(graph, &output.image);
  add_tag(graph, &output);
  graph_add_output(graph, output);
  if (plan->job->is_shown && !output.part)
    show_output(graph, shown);
  return true;
}
