// BC1. A texel whose alpha is under a half becomes transparent.
// Variants: TARGET=U64 CHANNELS=3 | TARGET=U64 CHANNELS=4
#include "files/lib/colour_block.glsl"

FORMULA Encoded encode_bc1(Block block, int channels) {
  store_bytes(block);
  Whole members = whole(ALL_TEXELS);
  if (channels == 4)
    EACH_TEXEL(i)
      members ^= pick_whole(texel_in(block, i).a < 128.0f, 1u << to_uint(i), 0u);
  return encode_colours(block, members, true);
}

BLOCK_KERNEL(encode_bc1)
