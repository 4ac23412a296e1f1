#include "steps/files/texture.h"

#include <inttypes.h>

bool texture_check_keys(TextureKeys keys, Usage usage, Encoding *encoding, Error *error) {
  const bool compresses = keys.codec != AUTO && keys.codec != CODEC_NONE;
  if (!encoding->format->textures && (compresses || keys.mips == 1))
    return refuse(error, "%s is for .dds and .ktx2, and a .%s has no place for it",
                  compresses ? "codec=" : "mips=", encoding->format->extension);
  if (!compresses)
    return true;
  const char *name = codec_names[keys.codec];
  if (encoding->depth > 8)
    return refuse(error, "codec=%s cannot have depth=%d; leave out one of them", name,
                  encoding->depth);
  if (usage == USAGE_COLOUR && !codec_has_srgb(keys.codec))
    return refuse(error, "codec=%s cannot be marked sRGB, as usage=color asks; use bc7 or bc1",
                  name);
  if (usage == USAGE_NORMAL && keys.codec == CODEC_BC4)
    return refuse(error, "codec=bc4 holds one channel, and usage=normal needs two; use bc5");
  encoding->depth = 8;
  return true;
}

Usage texture_usage(TextureKeys keys, int depth, Usage usage) {
  if (keys.codec == CODEC_BC4 || (keys.codec == CODEC_BC5 && usage != USAGE_NORMAL))
    return USAGE_DATA;
  return !usage_is_light(usage) ? usage : depth == 8 ? USAGE_COLOUR : USAGE_LINEAR;
}

static Codec choose_codec(TextureKeys keys, const Output *output) {
  const Usage usage = output->image.meaning.usage;
  if (keys.codec != AUTO)
    return keys.codec;
  if (output->encoding.depth > 8)
    return CODEC_NONE;
  if (usage == USAGE_NORMAL && !has_transparency(output->image))
    return CODEC_BC5;
  return output->image.channels == 1 && usage == USAGE_DATA ? CODEC_BC4 : CODEC_BC7;
}

// GPUs have no uncompressed three-channel formats, and DDS has no sRGB grey format.
static int stored_channels(const Layout *layout, int channels) {
  if (layout->codec == CODEC_NONE)
    return channels == 1 && !layout->srgb ? 1 : 4;
  if (layout->codec == CODEC_BC4 || layout->codec == CODEC_BC5)
    return layout->codec == CODEC_BC4 ? 1 : 2;
  return channels == 4 ? 4 : 3;
}

static Layout describe_file(const Picture *picture, TextureKeys keys, const Output *output) {
  const Rect section = section_rect(picture, output->region, 0);
  const int64_t slices = output->arrangement == SLICES_STACKED ? picture->slices : 1;
  Layout layout = {.width = section.width,
                   .height = section.height * slices,
                   .slices = slices,
                   .depth = output->encoding.depth,
                   .codec = choose_codec(keys, output),
                   .levels = 1,
                   .flipped = output->encoding.flip};
  layout.srgb = output->image.meaning.usage == USAGE_COLOUR;
  layout.channels = stored_channels(&layout, output->image.channels);
  layout.premultiplied = output->premultiplied && layout.channels == 4;
  const int64_t longest = larger(larger(section.width, section.height), slices);
  while (keys.mips != 0 && longest >> layout.levels > 0)
    layout.levels++;
  return layout;
}

static bool check_size(const Picture *picture, const Layout *layout, Error *error) {
  const Size size = layout_slice_size(layout);
  if (larger(larger(size.width, size.height), layout->slices) > MAX_TEXTURE_SIDE)
    return refuse(error, "a texture has at most %d pixels a side, and as many slices",
                  MAX_TEXTURE_SIDE);
  if (picture->sections.width > MAX_SIDE / size.width ||
      picture->sections.height > MAX_SIDE / size.height)
    return refuse(error, "the textures of --tiles have at most %d pixels a side together",
                  MAX_SIDE);
  return true;
}

// Losses that depend on the pixel values are detected during encoding, by block_faults_node.
static void warn_of_losses(Plan *plan, const Layout *layout, Image image) {
  const Size size = layout_slice_size(layout);
  const char *name = codec_names[layout->codec];
  if (layout->codec != CODEC_NONE && (size.width % BLOCK_SIDE || size.height % BLOCK_SIDE))
    plan_notice(plan, NOTICE_WARNING,
                "the sides of %" PRId64 "x%" PRId64 " are not both multiples of 4, so Direct3D 11, "
                "Unity and Godot refuse its blocks; change size=, or add codec=none",
                size.width, size.height);
  if (has_transparency(image) && layout->channels < 4)
    plan_notice(plan, NOTICE_WARNING, "%s has no alpha; add codec=bc7 to keep it", name);
  else if (layout->codec == CODEC_BC4 && image.channels > 1)
    plan_notice(plan, NOTICE_WARNING,
                "bc4 holds only red; use codec=bc7 for the rest, or --channel r to say so");
  else if (layout->codec == CODEC_BC5 && image.channels > 1 &&
           image.meaning.usage != USAGE_NORMAL && !is_constant_node(image.nodes[2]))
    plan_notice(plan, NOTICE_WARNING,
                "bc5 has no blue; use codec=bc7 to keep it, or usage=normal for a normal map");
}

bool texture_add_levels(Plan *plan, TextureKeys keys, Output *output, Error *error) {
  Graph *graph = &plan->graph;
  const Layout layout = describe_file(&graph->picture, keys, output);
  if (!check_size(&graph->picture, &layout, error))
    return false;
  warn_of_losses(plan, &layout, output->image);
  add_mipmaps(graph, output, layout);
  return true;
}
