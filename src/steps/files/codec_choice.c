#include "steps/files/codec_choice.h"

static bool takes_layers(const TextureRules *rules, const Layout *texture, Codec codec) {
  const unsigned layerings = codec == CODEC_NONE ? rules->plain_layerings : rules->block_layerings;
  return !layout_has_layers(texture) || layerings & BIT(texture->layering);
}

static bool takes_depth(const TextureRules *rules, int depth, Image image) {
  const unsigned kind = depth == 32           ? DEEP_FLOATS
                        : image.channels == 1 ? DEEP_GREY_16
                                              : DEEP_RGBA_16;
  if (depth == 8)
    return !rules->plain_bytes_are_srgb || image.channels == 1 ||
           usage_is_light(image.meaning.usage);
  return rules->deep_pixels & kind;
}

// Linear light that comes straight from a file of integers has no range that sRGB would lose.
static bool is_high_range(const Plan *plan, const OutputOptions *options, Image image) {
  return image.meaning.usage == USAGE_LINEAR && image.nodes[0]->sample_steps == 0 &&
         !is_depth_given(plan, options);
}

// Returns the codecs that suit the image, best first. The list ends with CODEC_NONE.
static const Codec *suitable_codecs(Image image, bool is_high) {
  static const Codec high[] = {CODEC_BC6H, CODEC_NONE}, grey[] = {CODEC_BC4, CODEC_NONE};
  static const Codec normals[] = {CODEC_BC5, CODEC_BC7, CODEC_NONE};
  static const Codec opaque[] = {CODEC_BC7, CODEC_BC1, CODEC_NONE};
  static const Codec transparent[] = {CODEC_BC7, CODEC_BC3, CODEC_NONE};
  if (is_high)
    return high + has_transparency(image);
  if (image.meaning.usage == USAGE_NORMAL)
    return normals + has_transparency(image);
  if (image.channels == 1 && image.meaning.usage == USAGE_DATA)
    return grey;
  return has_transparency(image) ? transparent : opaque;
}

static Codec default_codec(const OutputOptions *options, const TextureRules *rules,
                           const Output *output, bool is_high) {
  const Layout *texture = &output->texture;
  const Size size = layout_slice_size(texture);
  if (output->encoding.depth > 8 ||
      (options->engine && (size.width % BLOCK_SIDE || size.height % BLOCK_SIDE)))
    return CODEC_NONE;
  const Codec *codec = suitable_codecs(output->image, is_high);
  while (*codec != CODEC_NONE &&
         !(rules->codecs & BIT(*codec) && takes_layers(rules, texture, *codec)))
    codec++;
  return *codec;
}

static bool refuse_layers(const GameEngine *engine, const TextureRules *rules, const Output *output,
                          Error *error) {
  const Layering layering = output->texture.layering;
  const TextureRules *other = rules == &engine->dds ? &engine->ktx2 : &engine->dds;
  const char *kind = !((rules->plain_layerings | rules->block_layerings) & BIT(layering)) ? ""
                     : output->texture.codec == CODEC_NONE ? "uncompressed "
                                                           : "compressed ";
  const char *remedy = (other->plain_layerings | other->block_layerings) & BIT(layering)
                           ? (other == &engine->dds ? "write a .dds" : "write a .ktx2")
                       : *kind ? "give codec=none"
                               : "layout=atlas lays the slices out flat";
  return refuse(error, "%s loads no %s%s from a .%s; %s", engine->title, kind,
                layering_names[layering], output->encoding.format->extension, remedy);
}

bool choose_codec(const Plan *plan, const OutputOptions *options, const TextureRules *rules,
                  Output *output, Error *error) {
  const char *engine = game_engines[options->engine].title,
             *extension = output->encoding.format->extension;
  const bool is_high = is_high_range(plan, options, output->image);
  const Codec codec =
      options->codec ? (Codec)(options->codec - 1) : default_codec(options, rules, output, is_high);
  output->texture.codec = codec;
  if (!(rules->codecs & BIT(codec)))
    return refuse(error, "%s does not load %s from a .%s; leave out codec=", engine,
                  codec_names[codec], extension);
  if (plan->dry_run)
    return true;
  if (!takes_layers(rules, &output->texture, codec))
    return refuse_layers(&game_engines[options->engine], rules, output, error);
  int *depth = &output->encoding.depth;
  if (is_high && codec == CODEC_NONE && !options->codec)
    *depth = 32;
  if (codec != CODEC_NONE || takes_depth(rules, *depth, output->image))
    return true;
  const bool takes_floats = takes_depth(rules, 32, output->image);
  if (options->encoding.depth > 0 || (is_high && !takes_floats))
    return refuse(error, "%s does not load this image with %d bits from a .%s; give depth=%d",
                  engine, *depth, extension, takes_floats ? 32 : 8);
  *depth = takes_floats ? 32 : 8;
  return true;
}
