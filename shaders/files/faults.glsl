// Flags the values in a block that a codec may be unable to store, for the warnings.
// Variants: TARGET=U8 CHANNELS=4
#ifndef FILES_FAULTS_GLSL
#define FILES_FAULTS_GLSL

#include "files/lib/block.glsl"

FORMULA Whole faults_of(Real value) {
  Whole finite_fault = pick_whole(value > 1.02f, FAULT_ABOVE_ONE, pick_whole(value < -0.02f, FAULT_NEGATIVE, 0u)) |
                       pick_whole(value > LARGEST_HALF, FAULT_ABOVE_HALVES, 0u);
  return pick_whole((bits_of_real(value) & 0x7F800000u) == 0x7F800000u, FAULT_NOT_FINITE, finite_fault);
}

// The channels that the image lacks are 0.
FORMULA Encoded find_faults(Block block, int channels) {
  Encoded encoded = no_bits();
  EACH_TEXEL(i) {
    Colour pixel = pixel_in(block, i);
    encoded.words[0] |= faults_of(pixel.r);
    if (channels > 1)
      encoded.words[0] |= faults_of(pixel.g) | faults_of(pixel.b);
    if (channels > 3) {
      Whole faults = faults_of(pixel.a);
      encoded.words[0] |= pick_whole(both(faults == 0u, both(pixel.a > 0.02f, pixel.a < 0.98f)), FAULT_SOFT_ALPHA, faults);
    }
  }
  return encoded;
}

BLOCK_KERNEL(find_faults)

#endif
