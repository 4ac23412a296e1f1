// BC3: a block of alpha, and then one of colours.
// Variants: TARGET=U128 CHANNELS=3 | TARGET=U128 CHANNELS=4
#include "files/lib/channel_block.glsl"
#include "files/lib/colour_block.glsl"

FORMULA Encoded encode_bc3(Block block, int channels) {
  store_bytes(block);
  Encoded encoded = no_bits(), colours = encode_colours(block, whole(ALL_TEXELS), false);
  encoded.words[0] = whole(0xFFFFu); // Both endpoints are opaque.
  if (channels == 4) {
    EACH_TEXEL(i)
      pair_in(block, i).x = texel_in(block, i).a;
    encoded = encode_channel(block);
  }
  encoded.words[2] = colours.words[0];
  encoded.words[3] = colours.words[1];
  return encoded;
}

BLOCK_KERNEL(encode_bc3)
