// Fits one line of a BC7 block: a subset's two endpoints and its indices.
#ifndef FILES_BC7_LINE_GLSL
#define FILES_BC7_LINE_GLSL

#include "files/lib/fit.glsl"

// A guess puts the outermost texels this many steps beyond the outermost indices, which leaves the best
// endpoints slightly inside the cloud.
#define OVERSHOOT 0.1f

// These masks say which parities the two endpoints may have: 1 allows (0, 0), 2 allows (1, 0), 4 allows
// (0, 1), and 8 allows (1, 1).
#define EVEN_PARITY 1u
#define ODD_PARITY 8u
#define EQUAL_PARITIES 9u
#define ANY_PARITIES 15u

STRUCT(Palette) {
  Real steps; // The largest index.
  int bits;   // Of each channel of an endpoint, without its parity.
  bool has_parity, is_opaque;
  Whole parities;
  int first_guess, guesses;
};

STRUCT(Fit) {
  Whole first, second;          // The endpoints, with a byte for each channel as it decodes.
  Whole upper_half, lower_half; // The indices of rows 0 and 1, and of 2 and 3, at four bits each.
  Real error;                   // The sum of squared errors.
};

FORMULA Fit pick_fit(Truth first, Fit a, Fit b) {
#ifdef __STDC__
  return (Fit){pick_whole(first, a.first, b.first), pick_whole(first, a.second, b.second),
               pick_whole(first, a.upper_half, b.upper_half), pick_whole(first, a.lower_half, b.lower_half),
               pick(first, a.error, b.error)};
#else
  return first ? a : b;
#endif
}

// Gives each texel its nearest index, and measures the error of the decoded texels.
FORMULA Fit measure_ends(Block block, Whole members, Ends ends, Real steps, int channels) {
  Ruler ruler = ruler_between(ends, steps, channels);
  // A decoder's weights are 64ths, and it rounds halves up.
  Colour start = plus(ends.first, grey(0.0078125f)), rise = scaled(minus(ends.second, ends.first), real(0.015625f));
  precise Real per_step = 64.0f * inverse_of(steps), error = real(0.0f);
  Encoded indices = no_bits();
  EACH_TEXEL(i) {
    Colour texel = texel_in(block, i);
    precise Real index = index_on(ruler, texel, steps, channels), weight = index * per_step;
    Colour residual = minus(rounded_colour(plus_exactly(start, rise, rounded(weight))), texel);
    error += only_if(has_bit(members, i), dot_of(residual, residual, channels));
    indices = append(indices, whole_of(index), 4u);
  }
  Fit fit;
  fit.first = packed_colour(ends.first, channels);
  fit.second = packed_colour(ends.second, channels);
  fit.upper_half = indices.words[0];
  fit.lower_half = indices.words[1];
  fit.error = error;
  return fit;
}

// Quantised endpoints often fit better if an index is left unused. So guess 0 spreads the texels over all the
// indices, guess 1 skips the first index, and guess 2 skips the last. A flat colour takes index 1, where the
// two endpoints can make up for each other's rounding.
FORMULA Ruler guess_ruler(Cloud cloud, Real steps, int guess) {
  precise float first = to_float(guess == 1) - OVERSHOOT, widening = 2.0f * OVERSHOOT - to_float(guess > 0);
  precise Real span = steps + widening;
  return stretched(cloud.ruler, pick(cloud.span > 0.0f, first, 1.0f), span);
}

// Only the guess and the parities with the least estimated error are measured.
FORMULA Fit fit_cloud(Block block, Cloud cloud, Palette palette, int channels) {
  int bits = palette.bits + to_int(palette.has_parity);
  Codes codes = codes_of(bits, bits, palette.has_parity, palette.is_opaque);
  Ends best = no_ends();
  for (int i = 0; i < palette.guesses; i++) {
    Ruler guess = guess_ruler(cloud, palette.steps, palette.first_guess + i);
    Trend trend = find_trend(block, cloud, guess, palette.steps, channels);
    for (int pair = 0; pair < (palette.has_parity ? 4 : 1); pair++)
      if (any_lane(has_bit(palette.parities, pair))) {
        Ends ends = quantise_ends(trend, codes, pair, channels);
        ends.error = pick(has_bit(palette.parities, pair), ends.error, NO_FIT);
        best = better_ends(best, ends);
      }
  }
  return measure_ends(block, cloud.members, best, palette.steps, channels);
}

#endif
