#include "steps/files/texture.h"

#include <inttypes.h>

#include "graph/atlas.h"
#include "io/texture_format.h"
#include "steps/files/codec_choice.h"
#include "steps/files/cube.h"
#include "steps/files/lay_out.h"

// The limits of Direct3D, which most GPUs and all engines share.
enum { USUAL_MAX_SIDE = 16384, USUAL_MAX_LAYERS = 2048 };

// ---- The keys ----

bool texture_check_keys(const OutputOptions *options, Encoding *encoding, Error *error) {
  const Codec codec = options->codec ? (Codec)(options->codec - 1) : CODEC_NONE;
  const Usage usage = keys_usage(options->keys);
  const bool is_own_layout =
      options->layout == (encoding->format->volumes ? 1 + LAYERS_VOLUME : LAYOUT_ATLAS);
  const char *key = codec != CODEC_NONE                 ? "codec="
                    : options->mips == 1                ? "mips="
                    : options->coverage > 0             ? "coverage="
                    : options->layout && !is_own_layout ? "layout="
                                                        : NULL;
  if (key && !encoding->format->textures)
    return refuse(error, "%s is for .dds and .ktx2, and a .%s has no place for it", key,
                  encoding->format->extension);
  if (codec == CODEC_NONE)
    return true;
  const char *name = codec_names[codec];
  if (codec_is_astc(codec) && encoding->format == &format_dds)
    return refuse(error, "codec=%s is for .ktx2, and a .dds has no place for it", name);
  if (encoding->depth > 8 && !(codec == CODEC_BC6H && encoding->depth == 16))
    return refuse(error, "codec=%s cannot have depth=%d; leave out one of them", name,
                  encoding->depth);
  if (usage == USAGE_COLOUR && !codec_has_srgb(codec) && codec != CODEC_BC6H)
    return refuse(error, "codec=%s cannot be marked sRGB, as usage=color asks; use bc7 or bc1",
                  name);
  if (usage == USAGE_NORMAL && codec == CODEC_BC4)
    return refuse(error, "codec=bc4 holds one channel, and usage=normal needs two; use bc5");
  encoding->depth = 8;
  return true;
}

Usage texture_usage(Codec codec, int depth, Usage usage) {
  if (codec == CODEC_BC4 || (codec == CODEC_BC5 && usage != USAGE_NORMAL))
    return USAGE_DATA;
  return !usage_is_light(usage)              ? usage
         : depth == 8 && codec != CODEC_BC6H ? USAGE_COLOUR
                                             : USAGE_LINEAR;
}

// ---- The shape ----

// By default, a cube or an array that was read stays one, unless it is combined with another kind.
static Layering choose_layering(const OutputOptions *options, const Output *output) {
  if (options->layout)
    return options->layout == LAYOUT_ATLAS ? LAYERS_VOLUME : (Layering)(options->layout - 1);
  unsigned found = 0;
  for (int i = 0; output->arrangement == SLICES_STACKED && i < output->image.channels; i++)
    found |= output->image.nodes[i]->lineage.layerings;
  return found == BIT(LAYERS_CUBE)    ? LAYERS_CUBE
         : found == BIT(LAYERS_ARRAY) ? LAYERS_ARRAY
                                      : LAYERS_VOLUME;
}

static int64_t atlas_width(const OutputOptions *options, int64_t slices) {
  return options->columns == AUTO ? atlas_columns(slices) : options->columns;
}

// `size` comes in as the wanted size of a slice, and becomes that of a face.
static bool shape_cube(const Plan *plan, const OutputOptions *options, Rect region, Size *size,
                       Error *error) {
  const int64_t slices = plan->graph.picture.slices;
  if (slices == 1 && region.width == 2 * region.height)
    *size =
        wanted_size(options->size, (Size){divide_up(region.width, 4), divide_up(region.width, 4)});
  else if (slices != CUBE_FACES)
    return refuse(error,
                  "a cube is made of six slices, or of a panorama that is twice as wide as it is "
                  "high; this is %" PRId64 "x%" PRId64 " in %" PRId64 " slice%s",
                  region.width, region.height, slices, slices > 1 ? "s" : "");
  if (size->width != size->height || size->width > MAX_CUBE_SIDE)
    return refuse(error, "a cube's faces are square, and at most %d a side; give size=N",
                  MAX_CUBE_SIDE);
  return true;
}

static bool choose_shape(const Plan *plan, const OutputOptions *options, Output *output, Size *size,
                         Error *error) {
  const Picture *picture = &plan->graph.picture;
  Layout *texture = &output->texture;
  Size file = *size;
  texture->layering = choose_layering(options, output);
  texture->slices = output->arrangement == SLICES_STACKED ? picture->slices : 1;
  const bool is_cube = texture->layering == LAYERS_CUBE;
  if ((is_cube || options->layout == LAYOUT_ATLAS) && section_count(picture) > 1)
    return refuse(error, "--tiles cannot cut a cube or an atlas");
  if (is_cube && output->encoding.flip)
    return refuse(error, "a cube's faces have a fixed orientation, so they cannot be flipped");
  if (is_cube && (plan->size_unknown || plan->slices_unknown)) {
    texture->layering = LAYERS_VOLUME; // This is only a dry run.
  } else if (is_cube) {
    if (!shape_cube(plan, options, output->region, &file, error))
      return false;
    // A panorama is shrunk first, and only a face's interpolation enlarges it.
    const Size panorama = {4 * file.width, 2 * file.width};
    *size = picture->slices > 1                     ? file
            : panorama.width < output->region.width ? panorama
                                                    : rect_size(output->region);
    texture->slices = CUBE_FACES;
  } else if (options->layout == LAYOUT_ATLAS) {
    const int64_t columns = atlas_width(options, texture->slices);
    file = (Size){file.width * columns, file.height * divide_up(texture->slices, columns)};
    texture->slices = 1;
  }
  texture->width = file.width;
  texture->height = file.height * texture->slices;
  if (larger(larger(file.width, file.height), texture->slices) > MAX_TEXTURE_SIDE)
    return refuse(error, "a texture has at most %d pixels a side, and as many slices",
                  MAX_TEXTURE_SIDE);
  if (picture->sections.width > MAX_SIDE / file.width ||
      picture->sections.height > MAX_SIDE / file.height)
    return refuse(error, "the textures of --tiles have at most %d pixels a side together",
                  MAX_SIDE);
  return true;
}

static bool check_usual_limits(Plan *plan, const GameEngine *engine, const Layout *texture,
                               Error *error) {
  const int most = layout_is_volume(texture) ? USUAL_MAX_LAYERS : USUAL_MAX_SIDE;
  if (larger(texture->width, layout_slice_size(texture).height) <= most &&
      texture->slices <= USUAL_MAX_LAYERS)
    return true;
  Line text = {0};
  line_add(&text, "%s refuses a %s of over %d pixels a side, or of over %d slices; add max=%d",
           engine->title ? engine->title : "Direct3D",
           layout_is_volume(texture) ? "volume" : "texture", most, USUAL_MAX_LAYERS, most);
  if (engine->title)
    return refuse(error, "%s", text.text);
  plan_notice(plan, NOTICE_WARNING, "%s", text.text);
  return true;
}

static bool choose_levels(Plan *plan, const OutputOptions *options, const TextureRules *rules,
                          Layout *texture, Error *error) {
  const Size size = layout_slice_size(texture);
  const bool is_misread = (layout_is_volume(texture) && rules->misreads_volume_mipmaps) ||
                          (__builtin_popcountll((uint64_t)(size.width * size.height)) != 1 &&
                           rules->misreads_npot_mipmaps);
  texture->levels = options->mips == 0 ? 1 : layout_most_levels(texture);
  if (texture->levels == 1 || !is_misread)
    return true;
  const char *title = game_engines[options->engine].title;
  const char *which = layout_is_volume(texture)
                          ? "a volume"
                          : "sides that are not powers of two, which size=pow2 avoids";
  if (options->mips == 1)
    return refuse(error, "%s misreads the mipmaps of %s", title, which);
  plan_notice(plan, NOTICE_WARNING, "it gets no mipmaps, because %s misreads those of %s", title,
              which);
  texture->levels = 1;
  return true;
}

// ---- Entry points ----

bool texture_choose(Plan *plan, const OutputOptions *options, Output *output, Size *size,
                    Error *error) {
  const GameEngine *engine = &game_engines[options->engine];
  const TextureRules *rules = output->encoding.format == &format_dds ? &engine->dds : &engine->ktx2;
  Layout *texture = &output->texture;
  if (!rules->codecs)
    return refuse(error, "%s does not import a .%s; write a .png or a .dds", engine->title,
                  output->encoding.format->extension);
  if (!choose_shape(plan, options, output, size, error) ||
      !choose_codec(plan, options, rules, output, error) ||
      !check_usual_limits(plan, engine, texture, error) ||
      !choose_levels(plan, options, rules, texture, error))
    return false;
  if (options->coverage > 0 && !plan->dry_run &&
      (output->image.channels < 4 || layout_is_volume(texture)))
    return refuse(error, layout_is_volume(texture)
                             ? "coverage= is not for a volume, whose levels merge "
                               "slices; add layout=array or layout=atlas"
                             : "coverage= is for an image with alpha");
  if (engine->title)
    output->encoding.flip = rules->flipped_codecs & BIT(texture->codec) && texture->slices == 1;
  if (codec_is_astc(texture->codec))
    output->encoding.format = &format_ktx2_astc;
  texture->depth = output->encoding.depth;
  texture->flipped = output->encoding.flip;
  texture->is_oldest_dds = rules->is_oldest_dds;
  return true;
}

// GPUs have no uncompressed three-channel formats, and DDS has no sRGB grey format.
static int stored_channels(const Layout *texture, int channels) {
  if (texture->codec == CODEC_NONE)
    return channels == 1 && !texture->srgb && !(texture->is_oldest_dds && texture->depth == 8) ? 1
                                                                                               : 4;
  if (texture->codec == CODEC_BC4 || texture->codec == CODEC_BC5)
    return texture->codec == CODEC_BC4 ? 1 : 2;
  return codec_is_astc(texture->codec) || (channels == 4 && texture->codec != CODEC_BC6H) ? 4 : 3;
}

// Losses that depend on the pixel values are detected during encoding, by block_faults_node.
static void warn_of_losses(Plan *plan, const Layout *texture, Image image) {
  const Size size = layout_slice_size(texture);
  const char *name = codec_names[texture->codec];
  if (codec_has_kernel(texture->codec) && (size.width % BLOCK_SIDE || size.height % BLOCK_SIDE))
    plan_notice(plan, NOTICE_WARNING,
                "the sides of %" PRId64 "x%" PRId64 " are not both multiples of 4, so Direct3D 11, "
                "Unity and Godot refuse its blocks; change size=, or add codec=none",
                size.width, size.height);
  if (has_transparency(image) && texture->channels < 4)
    plan_notice(plan, NOTICE_WARNING, "%s has no alpha; add %s to keep it", name,
                texture->codec == CODEC_BC6H ? "codec=none depth=32" : "codec=bc7");
  else if (texture->codec == CODEC_BC4 && image.channels > 1)
    plan_notice(plan, NOTICE_WARNING,
                "bc4 holds only red; use codec=bc7 for the rest, or --channel r to say so");
  else if (texture->codec == CODEC_BC5 && image.channels > 1 &&
           image.meaning.usage != USAGE_NORMAL && !is_constant_node(image.nodes[2]))
    plan_notice(plan, NOTICE_WARNING,
                "bc5 has no blue; use codec=bc7 to keep it, or usage=normal for a normal map");
}

// The first level's shape, at the size of the image.
static Image lay_out_level(Graph *graph, const OutputOptions *options, const Output *output) {
  const int64_t slices = graph->picture.slices;
  const bool is_cube = output->texture.layering == LAYERS_CUBE;
  Image image = lay_out_sections(graph, output->image, output->region);
  if (is_cube && slices == 1)
    make_cube(graph, &image, output->texture.width);
  else if (is_cube || options->layout == LAYOUT_ATLAS)
    image = lay_out_slices(graph, image, is_cube ? 1 : atlas_width(options, slices));
  return image;
}

void texture_add_levels(Plan *plan, const OutputOptions *options, const Output *unresized,
                        Output *output) {
  Graph *graph = &plan->graph;
  Layout *texture = &output->texture;
  texture->srgb = output->image.meaning.usage == USAGE_COLOUR;
  texture->channels = stored_channels(texture, output->image.channels);
  texture->premultiplied = output->premultiplied && texture->channels == 4;
  warn_of_losses(plan, texture, output->image);

  const Image first = lay_out_level(graph, options, output);
  const bool may_be_cut_out =
      has_coverage(first) && !layout_is_volume(texture) && texture->layering != LAYERS_CUBE;
  Coverage coverage = {0};
  if (has_transparency(first) && texture->channels == 4 &&
      (options->coverage != AUTO || may_be_cut_out))
    coverage = measure_coverage(graph, lay_out_level(graph, options, unresized).nodes[3],
                                options->coverage);
  add_mipmaps(graph, first, coverage, output);
}
