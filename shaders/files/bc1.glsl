// BC1, from the Khronos Data Format Specification. Its endpoints are coarsely quantised, so the
// best fit may use only some of the indices, or the three-colour palette. The encoder starts a fit
// from each of those options.
// Variants: TARGET=U64 CHANNELS=3 | TARGET=U64 CHANNELS=4
#ifndef BLOCKS_BC1_GLSL
#define BLOCKS_BC1_GLSL

#include "files/lib/fit.glsl"
#include "files/lib/kernel.glsl"

#define STARTS 8
#define REFINEMENTS 2 // Refinements of each start.

// One hexadecimal digit for each start, with the first on the right. They give the palette's
// largest index, and the first index and the range of indices to use, both in half steps.
#define START_STEPS 0x22333333u
#define START_FIRSTS 0x20220200u
#define START_SPANS 0x04024446u

FORMULA Whole packed_565(Whole end) {
  return ((end & 255u) << 11u) | (((end >> 8u) & 255u) << 5u) | ((end >> 16u) & 255u);
}

// The order of the endpoints selects the palette: greater first for four colours, and greater last
// for three. Codes 0 and 1 are the endpoints. With three colours, code 3 is transparent.
FORMULA Encoded pack_bc1(Fit fit, Whole steps, Whole members) {
  Whole first = packed_565(fit.ends[0]), second = packed_565(fit.ends[1]);
  Truth swaps = pick_whole(steps == 3u, first, second) < pick_whole(steps == 3u, second, first);
  Encoded block;
  block.words[0] = pick_whole(swaps, second | (first << 16u), first | (second << 16u));
  block.words[1] = block.words[2] = block.words[3] = whole(0u);
  for (int i = 0; i < TEXELS; i++) {
    Whole index = (fit.indices[i / 8] >> to_uint(4 * (i % 8))) & 15u;
    index = pick_whole(first == second, 0u, pick_whole(swaps, steps - index, index));
    Whole code = pick_whole(index == steps, 1u, pick_whole(index == 0u, 0u, index + 1u));
    block.words[1] |= pick_whole(((members >> to_uint(i)) & 1u) != 0u, code, 3u) << to_uint(2 * i);
  }
  return block;
}

// A texel whose alpha is under a half becomes transparent.
FORMULA Encoded encode_bc1(Real values[VALUES], int channels) {
  Whole texels[TEXELS], members = whole(0u);
  pack_texels(values, channels, texels);
  for (int i = 0; i < TEXELS; i++)
    members |= texels[i] >> 31u << to_uint(i);
  Real offsets[VALUES], places[TEXELS], indices[TEXELS];
  Cloud cloud = make_cloud(texels, members, whole(0x100800u), whole(~0u), 3, offsets);
  find_places(offsets, 3, places);

  Palette palette;
  palette.unit = 0.001953125f;
  palette.rounding = -0.3f; // Most decoders round down.
  palette.bits[0] = palette.bits[2] = palette.bits[3] = whole(5u);
  palette.bits[1] = whole(6u);
  palette.parities = whole(NO_PARITY);
  Fit best = no_fit();
  Whole best_steps = whole(0u);
  for (int start = 0; start < ROLLED(STARTS); start++) {
    Whole steps = pick_whole(members == 0xFFFFu, (START_STEPS >> (4 * start)) & 15u, 2u);
    palette.steps = real_of(steps);
    precise float first = to_float((START_FIRSTS >> (4 * start)) & 15u) * 0.5f, span = to_float((START_SPANS >> (4 * start)) & 15u) * 0.5f;
    guess_indices(places, real(first), real(span), palette.steps, indices);
    for (int iteration = 0; iteration < ROLLED(REFINEMENTS); iteration++) {
      Fit fit = fit_trend(cloud, offsets, find_trend(cloud, offsets, indices, palette, 3), palette, 3, indices);
      best_steps = pick_whole(fit.error < best.error, steps, best_steps);
      best = better_fit(best, fit);
    }
  }
  return pack_bc1(best, best_steps, members);
}

BLOCK_KERNEL(encode_bc1)

#endif
