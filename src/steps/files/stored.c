#include "steps/files/stored.h"

#include "io/map_names.h"
#include "io/names.h"
#include "io/texture_format.h"
#include "steps/material/normals.h"
#include "steps/tone/formula/formula.h"
#include "steps/tone/levels.h"
#include "steps/tone/meaning.h"

bool apply_usage_keys(Plan *plan, UsageKeys keys, Output *output, Error *error) {
  Image *image = &output->image;
  if (!usage_check_keys(keys, error) ||
      (keys.usage &&
       !declare_usage(image, keys_usage(keys), "usage= says so", plan->dry_run, error)))
    return false;
  if (keys.green && image->meaning.usage != USAGE_NORMAL && !plan->dry_run)
    return refuse(
        error,
        "y= converts normals, and the image's usage is %s; if it is a normal map, add usage=normal",
        usage_names[image->meaning.usage]);
  if (keys.green)
    point_green(&plan->graph, image, keys.green == GREEN_DOWN);
  if (keys.alpha)
    image->meaning.independent_alpha = keys.alpha == ALPHA_INDEPENDENT;
  output->premultiplied = keys.alpha
                              ? keys.alpha == ALPHA_PREMULTIPLIED
                              : output->encoding.format->premultiplies && has_coverage(*image);
  return true;
}

// ---- The range ----

static bool report_range(const Node *node, const Summary *summaries, Line *warning, Error *error) {
  const Summary range = merge_summaries(node, summaries);
  line_add(
      warning,
      "%s: the file holds only 0..1, so the measurements from %g to %g are stretched to that; to "
      "choose the range, add --normalize or --levels LO,HI before this, or write floats",
      node->step->label, range.min, range.max);
  return check_finite_range(node, summaries, warning, error);
}

void fit_range(Plan *plan, Output *output) {
  static const Kernel range = {.name = "range", .kind = NODE_REDUCE, .examine = report_range};
  if (output->encoding.depth == 32 || output->encoding.format->floats ||
      output->texture.codec == CODEC_BC6H)
    return;
  if (output->image.units == UNITS_MEASURED)
    stretch_to_unit_range(&plan->graph, &output->image, &range);
  else if (output->image.units == UNITS_UNKNOWN)
    plan_notice(plan, NOTICE_WARNING,
                "much of the input lies outside 0..1, and is clamped; add --normalize or --levels "
                "LO,HI before this, or write floats");
}

// ---- Channels ----

static void lay_over_white(Graph *graph, Image *image) {
  const Term alpha = FORMULA_TERM(graph, "clamp(a, 0, 1)", {image->nodes[3]});
  for (int i = 0; i < 3; i++)
    image->nodes[i] = FORMULA_NODE(graph, "mix(1, a, b)", {image->nodes[i]}, alpha);
  image->channels = 3;
}

void fit_format(Graph *graph, Usage usage, Output *output) {
  Image *image = &output->image;
  const Format *format = output->encoding.format;
  if (usage != image->meaning.usage)
    image->meaning.reason = usage == USAGE_DATA     ? "its codec holds only numbers"
                            : usage == USAGE_COLOUR ? "the format holds light as sRGB"
                                                    : "the format holds linear light";
  convert_light(graph, image, usage);
  image->meaning.usage = usage;
  if (format->is_always_rgb && has_coverage(*image) && has_transparency(*image) &&
      !output->premultiplied)
    lay_over_white(graph, image);
  // Programs that open a .r16 expect heights. Under another name, format=r16 keeps the channels.
  if (format == &format_r16 && format_of_path(output->path) == format && image->channels > 1) {
    *image = luma_image(graph, *image);
    image->meaning.reason = "a .r16 has one channel";
  }
}

// ---- The tag ----

const char *sample_name(Graph *graph, const Output *output) {
  const char *name =
      expand_name_in(&graph->arena, output->path, (const int64_t[NAME_FIELDS]){0}, &(Error){0});
  graph->exhausted |= !name;
  return name ? name : "";
}

// Whether a reader would infer the right usage and green direction from the file's name and format
// alone. The pixels are not known yet, so the caller tries each kind.
static bool is_inferred(const Output *output, const char *name, PixelKind pixels) {
  const Format *format = output->encoding.format;
  const Meaning own = output->image.meaning;
  const bool has_one_channel =
      (format->textures ? output->texture.channels : output->image.channels) == 1 &&
      !format->is_always_rgb;
  const Usage usual = format->textures ? texture_usual_usage(texture_format(&output->texture),
                                                             format == &format_dds)
                                       : format->light;
  // Pixels whose usage the user declared may look like anything. A reader tests three channels.
  const bool may_look_otherwise = own.is_declared && output->texture.codec != CODEC_BC5;
  if (output->texture.srgb && !output->texture.is_oldest_dds)
    return true;
  Meaning named = usage_of_name(name, pixels);
  if (named.usage == USAGE_COLOUR && usual == USAGE_LINEAR)
    named.usage = usual;
  if (named.usage != USAGE_UNKNOWN && !(named.usage == USAGE_NORMAL && has_one_channel))
    return own.usage == named.usage && own.green_down == named.green_down &&
           !(own.usage == USAGE_NORMAL && may_look_otherwise);
  if (has_one_channel)
    return own.usage == USAGE_DATA;
  // A float TIFF is read as data.
  return own.usage == usual && !own.green_down && !may_look_otherwise &&
         !(format == &format_tif && output->encoding.depth == 32);
}

void add_tag(Graph *graph, Output *output) {
  const Format *format = output->encoding.format;
  const Image image = output->image;
  if (!format->has_tag)
    return;
  UsageKeys keys = {1 + (int)image.meaning.usage,
                    image.meaning.green_down ? GREEN_DOWN : GREEN_AUTO,
                    .is_measured = image.units == UNITS_MEASURED};
  if (image.channels == 4 && usage_is_light(image.meaning.usage) && !format->is_always_rgb)
    keys.alpha = image.meaning.independent_alpha                   ? ALPHA_INDEPENDENT
                 : format->premultiplies && !output->premultiplied ? ALPHA_STRAIGHT
                                                                   : ALPHA_AUTO;
  if (output->texture.is_oldest_dds && output->texture.premultiplied) // Its header cannot say so.
    keys.alpha = ALPHA_PREMULTIPLIED;
  const char *name = sample_name(graph, output);
  bool is_needed = keys.alpha || keys.is_measured;
  for (PixelKind pixels = 0; pixels < (image.channels == 1 ? PIXELS_GREY + 1 : PIXEL_KINDS);
       pixels++)
    is_needed |= !is_inferred(output, name, pixels);
  if (is_needed) {
    output->tag = arena_string(&graph->arena, usage_write_tag(keys).text);
    output->texture.tag = output->tag;
    graph->exhausted |= !output->tag;
  }
}
