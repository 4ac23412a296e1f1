// Flags the values in a block that a codec may be unable to store, for the warnings.
// Variants: TARGET=U8 CHANNELS=4
#ifndef BLOCKS_FAULTS_GLSL
#define BLOCKS_FAULTS_GLSL

#include "files/lib/kernel.glsl"

FORMULA Encoded find_faults(Real values[VALUES], int channels) {
  Whole faults = whole(0u);
  for (int i = 0; i < TEXELS; i++)
    for (int c = 0; c < channels; c++) {
      Real value = values[AT(i, c)];
      Whole finite_fault = pick_whole(value > 1.02f, FAULT_OUT_OF_RANGE, pick_whole(value < -0.02f, FAULT_OUT_OF_RANGE, 0u));
      if (c == 3)
        finite_fault |= pick_whole(both(value > 0.02f, value < 0.98f), FAULT_SOFT_ALPHA, 0u);
      faults |= pick_whole((bits_of_real(value) & 0x7F800000u) == 0x7F800000u, FAULT_NOT_FINITE, finite_fault);
    }
  Encoded block;
  block.words[0] = block.words[1] = block.words[2] = block.words[3] = faults;
  return block;
}

BLOCK_KERNEL(find_faults)

#endif
