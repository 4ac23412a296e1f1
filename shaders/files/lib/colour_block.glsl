// The colour block of BC1 and BC3, from the Khronos Data Format Specification. Its endpoints are coarsely
// quantised, so the best fit may use only part of the palette. The encoder fits a few guesses at that part, and
// compares them by their least-squares errors, which need no pass over the texels.
#ifndef FILES_COLOUR_BLOCK_GLSL
#define FILES_COLOUR_BLOCK_GLSL

#include "files/lib/fit.glsl"

#define BC1_GUESSES 4

// A block is smooth if it spans fewer levels than about a step of its endpoints, which is smaller along green.
// It is then best matched between endpoints that lie outside it.
#define SMOOTH_SPAN 8.0f
#define LESS_ALONG_GREEN 4.0f

// Each guess has the weights, from 0 to 1, of the first and the last texel along the principal axis: first
// for a smooth block, and then for any other. They were found by a search over photos and materials. The
// last guess for a smooth block uses the three-colour palette, whose middle lies between the other's thirds.
LIST_OF(float, guessed_weights)
  0.1f, 0.433f, 0.0f, 1.0f,
  0.333f, 0.333f, -0.133f, 1.133f,
  0.267f, 0.733f, -0.1f, 0.767f,
  0.5f, 0.5f, 0.233f, 1.1f
LIST_END;

// Most decoders round an interpolated colour down, so the fit and the indices aim this many levels high.
#define DECODER_BIAS 0.2f

FORMULA Whole packed_565(Colour end) {
  return (whole_of(end.r) >> 3u << 11u) | (whole_of(end.g) >> 2u << 5u) | (whole_of(end.b) >> 3u);
}

// The order of the endpoints selects the palette: greater first for four colours, and greater last
// for three. Codes 0 and 1 are the endpoints. With three colours, code 3 is transparent.
FORMULA Encoded pack_bc1(Block block, Whole members, Ends ends, Real steps) {
  Whole first = packed_565(ends.first), second = packed_565(ends.second), indices = whole(0u), holes = whole(0u);
  ends.first = minus(ends.first, grey(DECODER_BIAS));
  ends.second = minus(ends.second, grey(DECODER_BIAS));
  Ruler ruler = ruler_between(ends, steps, 3);
  EACH_TEXEL(i) {
    indices |= whole_of(index_on(ruler, texel_in(block, i), steps, 3)) << to_uint(2 * i);
    holes |= pick_whole(has_bit(members, i), 0u, 3u << to_uint(2 * i));
  }
  Truth has_four = steps > 2.0f, swaps = pick_whole(has_four, first, second) < pick_whole(has_four, second, first);
  indices = pick_whole(swaps, pick_whole(has_four, ~0u, 0xAAAAAAAAu) - indices, indices);
  // Indices 0, 1, 2, 3 become the codes 0, 2, 3, 1; or with three colours, 0, 1, 2 become 0, 2, 1.
  Whole low = indices & 0x55555555u, high = (indices >> 1u) & 0x55555555u;
  Encoded encoded = no_bits();
  encoded.words[0] = pick_whole(swaps, second | (first << 16u), first | (second << 16u));
  encoded.words[1] = holes | high | (pick_whole(has_four, low ^ high, low) << 1u);
  return encoded;
}

FORMULA Ends fit_bc1(Block block, Cloud cloud, Real first, Real last, Real steps) {
  precise Real start = first * steps, span = (last - first) * steps;
  Trend trend = find_trend(block, cloud, stretched(cloud.ruler, start, span), steps, 3);
  trend.mean = plus(trend.mean, grey(DECODER_BIAS));
  return quantise_ends(trend, codes_of(5, 6, false, true), 0, 3);
}

// The texels that are not `members` become transparent. BC3 has no palette of three colours.
FORMULA Encoded encode_colours(Block block, Whole members, bool may_have_three) {
  Cloud cloud = make_cloud(block, moments_of(block, members), 3);

  Ends best = no_ends();
  Real best_steps = real(0.0f);
  precise Real green = cloud.ruler.axis.g * cloud.span, smooth_span = SMOOTH_SPAN - LESS_ALONG_GREEN * (green * green);
  Truth is_smooth = cloud.span < smooth_span;
  for (int guess = 0; guess < BC1_GUESSES; guess++) {
    Real first = pick(is_smooth, guessed_weights[4 * guess], guessed_weights[4 * guess + 2]);
    Real last = pick(is_smooth, guessed_weights[4 * guess + 1], guessed_weights[4 * guess + 3]);
    Real steps = pick(members == ALL_TEXELS, pick(is_smooth, may_have_three && guess == BC1_GUESSES - 1 ? 2.0f : 3.0f, 3.0f), 2.0f);
    Ends ends = fit_bc1(block, cloud, first, last, steps);
    best_steps = pick(ends.error < best.error, steps, best_steps);
    best = better_ends(best, ends);
  }
  return pack_bc1(block, members, best, best_steps);
}

#endif
