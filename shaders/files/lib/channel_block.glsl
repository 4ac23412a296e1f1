// The block of one channel in BC3, BC4 and BC5, from the Khronos Data Format Specification.
#ifndef FILES_CHANNEL_BLOCK_GLSL
#define FILES_CHANNEL_BLOCK_GLSL

#include "files/lib/block.glsl"

// Seven steps from `low` to `high`, or else five steps plus the values 0 and 255, which the code
// calls limits.
STRUCT(Bc4Palette) {
  Real low, high, steps;
  Real error;
};

FORMULA Real palette_index(Bc4Palette palette, Real value) {
  precise Real span = palette.high - palette.low, scale = palette.steps * inverse_of(span), place = (value - palette.low) * scale;
  return rounded_within(place, palette.steps);
}

FORMULA Real palette_error(Bc4Palette palette, Real value) {
  precise Real stride = (palette.high - palette.low) * inverse_of(palette.steps);
  precise Real residual = (value - palette.low) - palette_index(palette, value) * stride, squared = residual * residual;
  return squared;
}

// The squared distance to the nearer of 0 and 255.
FORMULA Real limit_error(Real value) {
  precise Real rest = 255.0f - value, residual = least(value, rest), squared = residual * residual;
  return squared;
}

// Rounds the endpoints `low` and `high`, and returns their palette if it has less error than
// `best`.
FORMULA Bc4Palette try_palette(Block block, Bc4Palette best, Real low, Real high, bool has_limits) {
  Bc4Palette palette;
  palette.low = rounded_within(low, real(254.0f));
  precise Real above = palette.low + 1.0f, error = real(0.0f);
  palette.high = most(rounded_within(high, real(255.0f)), above);
  palette.steps = real(has_limits ? 5.0f : 7.0f);
  EACH_TEXEL(i) {
    Real value = pair_in(block, i).x;
    error += has_limits ? least(palette_error(palette, value), limit_error(value)) : palette_error(palette, value);
  }
  Truth is_better = error < best.error;
  best.low = pick(is_better, palette.low, best.low);
  best.high = pick(is_better, palette.high, best.high);
  best.steps = pick(is_better, palette.steps, best.steps);
  best.error = pick(is_better, error, best.error);
  return best;
}

// Refits the endpoints by least squares, keeping the indices that `best` gives.
FORMULA Bc4Palette refine_palette(Block block, Bc4Palette best) {
  precise Real sum = real(0.0f), indices = real(0.0f), squares = real(0.0f), products = real(0.0f);
  EACH_TEXEL(i) {
    precise Real index = palette_index(best, pair_in(block, i).x), offset = pair_in(block, i).x - best.low;
    sum += offset;
    indices += index;
    squares += index * index;
    products += index * offset;
  }
  precise Real spread = 16.0f * squares - indices * indices;
  precise Real stride = (16.0f * products - indices * sum) * inverse_of(most(spread, 1.0f));
  precise Real low = best.low + (sum - stride * indices) * 0.0625f, high = low + 7.0f * stride;
  return try_palette(block, best, low, high, false);
}

// The order of the endpoints selects the palette: greater first for seven steps, and greater last
// for five. Codes 0 and 1 are the endpoints.
FORMULA Encoded pack_bc4(Block block, Bc4Palette palette) {
  Truth has_limits = palette.steps < 6.0f;
  Whole low = whole_of(palette.low), high = whole_of(palette.high), steps = whole_of(palette.steps);
  Encoded encoded = no_bits();
  encoded.words[1] = pick_whole(has_limits, low | (high << 8u), high | (low << 8u)) << 16u;
  EACH_TEXEL(i) {
    Whole index = whole_of(palette_index(palette, pair_in(block, i).x));
    index = pick_whole(has_limits, index, steps - index);
    Whole code = pick_whole(index == steps, 1u, pick_whole(index == 0u, 0u, index + 1u));
    Truth is_limit = both(has_limits, limit_error(pair_in(block, i).x) < palette_error(palette, pair_in(block, i).x));
    encoded = append(encoded, pick_whole(is_limit, pick_whole(pair_in(block, i).x < 128.0f, 6u, 7u), code), 3u);
  }
  return encoded;
}

// Encodes the first value of each of the block's pairs.
FORMULA Encoded encode_channel(Block block) {
  Real low = real(255.0f), high = real(0.0f);
  EACH_TEXEL(i) {
    low = least(pair_in(block, i).x, low);
    high = most(pair_in(block, i).x, high);
  }
  // Decoders interpolate differently but agree on endpoints, so a flat block is rounded to an exact
  // endpoint.
  precise Real nudged = low + 0.001f;
  if (any_lane(low == high))
    EACH_TEXEL(i)
      pair_in(block, i).x = pick(low == high, rounded(nudged), pair_in(block, i).x);

  Bc4Palette best;
  best.low = best.high = best.steps = real(0.0f);
  best.error = real(NO_FIT);
  // A step size of exactly 1 stores a smooth 8-bit picture losslessly.
  precise Real whole_low = least(low, 248.0f), whole_high = whole_low + 7.0f;
  best = try_palette(block, best, whole_low, whole_high, false);
  // The best endpoints usually lie slightly inside the block's range.
  precise Real inset = (high - low) * 0.025f, reach = most(inset, 0.499f);
  for (int attempt = 0; attempt < 4; attempt++) {
    precise Real from = (low + inset) + (attempt % 2 == 0 ? -reach : reach), to = (high - inset) + (attempt < 2 ? reach : -reach);
    best = try_palette(block, best, from, to, false);
  }
  best = refine_palette(block, best);

  // The five-step palette need not span the values that are near enough to 0 or 255.
  precise Real margin = (high - low) * 0.07f, upper_margin = 255.0f - margin;
  Real inner_low = real(255.0f), inner_high = real(0.0f);
  EACH_TEXEL(i) {
    inner_low = least(pick(pair_in(block, i).x > margin, pair_in(block, i).x, 255.0f), inner_low);
    inner_high = most(pick(pair_in(block, i).x < upper_margin, pair_in(block, i).x, 0.0f), inner_high);
  }
  return pack_bc4(block, try_palette(block, best, inner_low, inner_high, true));
}

#endif
