// BC4, and BC5, which is two BC4 blocks. A GPU interpolates between the endpoints with more than 8 bits, so the
// encoder fits the values without first rounding them to 8 bits.
// Variants: TARGET=U64 CHANNELS=1 | TARGET=U128 CHANNELS=2
#include "files/lib/channel_block.glsl"

FORMULA Encoded encode_bc4(Block block, int channels) {
  EACH_TEXEL(i) {
    Colour fine = scaled(rounded_colour(scaled(levels_of(pixel_in(block, i)), real(256.0f))), real(0.00390625f));
    pair_in(block, i).x = fine.r;
    pair_in(block, i).y = fine.g;
  }
  Encoded encoded = no_bits();
  for (int channel = 0; channel < channels; channel++) {
    if (channel > 0)
      EACH_TEXEL(i)
        pair_in(block, i).x = pair_in(block, i).y;
    Encoded next = encode_channel(block);
    encoded.words[2] = next.words[0];
    encoded.words[3] = next.words[1];
    if (channel == 0)
      encoded = next;
  }
  return encoded;
}

BLOCK_KERNEL(encode_bc4)
