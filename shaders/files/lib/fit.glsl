// Fits a palette to a cloud of texels. A palette is two quantised endpoints, with even steps
// between them. A guess at the texels' indices gives the best endpoints, which in turn give the
// best indices.
#ifndef FILES_FIT_GLSL
#define FILES_FIT_GLSL

#include "files/lib/cloud.glsl"

// ---- Least squares ----

// The least-squares line of the texels' colours against their interpolation weights, which run from 0 to 1.
STRUCT(Trend) {
  Real count, mean_weight;
  Real spread; // The sum of the weights' squared offsets from their mean.
  Colour mean, slope;
};

FORMULA Real index_on(Ruler ruler, Colour texel, Real steps, int channels) {
  return rounded_within(place_on(ruler, texel, channels), steps);
}

// The ruler gives each texel an index from 0 to `steps`.
FORMULA Trend find_trend(Block block, Cloud cloud, Ruler ruler, Real steps, int channels) {
  precise Real sum = real(0.0f), squares = real(0.0f);
  Colour products = grey(0.0f);
  EACH_TEXEL(i) {
    Colour texel = texel_in(block, i);
    Real index = only_if(has_bit(cloud.members, i), index_on(ruler, texel, steps, channels));
    sum += index;
    squares = multiply_add(index, index, squares);
    products = plus_exactly(products, texel, index);
  }
  // These differences are exact, so a flat channel has a slope of exactly 0.
  precise Real spread = most(cloud.count * squares - sum * sum, 0.01f);
  Colour covariance = minus(scaled(products, cloud.count), scaled(cloud.sums, sum));
  precise Real per_step = inverse_of(steps), share = cloud.per_count * per_step, scale = steps * inverse_of(spread);
  precise Real mean_weight = sum * share, weight_spread = spread * (share * per_step);
  Trend trend;
  trend.count = cloud.count;
  trend.mean_weight = mean_weight;
  trend.spread = weight_spread;
  trend.mean = scaled(cloud.sums, cloud.per_count);
  trend.slope = scaled(covariance, scale);
  return trend;
}

// ---- Endpoints ----

// How an endpoint is quantised. Each channel's code may end in a parity bit, which all channels share.
STRUCT(Codes) {
  Real stride, per_stride; // The gap between codes of equal parity.
  Colour top;              // The number of such gaps.
  Colour per_value, value; // Strides per 8-bit level, and 8-bit levels per code.
  bool is_opaque;          // Alpha is not stored, and is 255.
};

FORMULA float power_of_two(int exponent) {
  return uintBitsToFloat(to_uint(127 + exponent) << 23);
}

// The bits of green and of the other channels include the parity bit, if there is one.
FORMULA Codes codes_of(int bits, int green_bits, bool has_parity, bool is_opaque) {
  Colour count = grey(power_of_two(bits)), per_code = grey(power_of_two(-bits));
  count.g = real(power_of_two(green_bits));
  per_code.g = real(power_of_two(-green_bits));
  Codes codes;
  codes.stride = real(has_parity ? 2.0f : 1.0f);
  codes.per_stride = real(has_parity ? 0.5f : 1.0f);
  codes.top = minus(scaled(count, codes.per_stride), grey(1.0f));
  codes.per_value = scaled(scaled(minus(count, grey(1.0f)), codes.per_stride), real(0.00392156886f));
  codes.value = scaled(times(per_code, plus(per_code, grey(1.0f))), real(256.0f));
  codes.is_opaque = is_opaque;
  return codes;
}

// Returns the nearest colour that the codes hold with that parity. A decoder expands a code by repeating
// its high bits, which equals the code times `value`, rounded down.
FORMULA Colour quantised(Colour wanted, Codes codes, int parity) {
  Colour low_bit = grey(to_float(parity));
  Colour strides = minus(times(wanted, codes.per_value), scaled(low_bit, codes.per_stride));
  Colour code = plus_exactly(low_bit, rounded_colour(colour_within(strides, codes.top)), codes.stride);
  Colour decoded = rounded_colour(minus(times(code, codes.value), grey(0.498f)));
  decoded.a = codes.is_opaque ? real(255.0f) : decoded.a;
  return decoded;
}

STRUCT(Ends) {
  Colour first, second; // As they decode. A code is the high bits of its value.
  Real error;           // With the trend's indices, less a constant of the cloud.
};

// Quantises the first endpoint, and then moves the second to compensate. A flat colour that lies
// between two codes can then still be matched, by an index between the endpoints. `parities` has the first
// endpoint's parity in bit 0, and the second's in bit 1.
FORMULA Ends quantise_ends(Trend trend, Codes codes, int parities, int channels) {
  precise Real weights = trend.count * trend.mean_weight, weight_squares = weights * trend.mean_weight + trend.spread;
  precise Real compensation = (weights - weight_squares) * inverse_of(weight_squares);
  Colour first = minus(trend.mean, scaled(trend.slope, trend.mean_weight)), second = plus(first, trend.slope);
  Ends ends;
  ends.first = quantised(first, codes, parities & 1);
  Colour first_error = minus(ends.first, first);
  ends.second = quantised(minus(second, scaled(first_error, compensation)), codes, parities >> 1);
  Colour slope_error = minus(minus(ends.second, second), first_error);
  Colour mean_error = plus(first_error, scaled(slope_error, trend.mean_weight));
  precise Real error = trend.count * dot_of(mean_error, mean_error, channels) +
                       trend.spread * (dot_of(slope_error, slope_error, channels) - dot_of(trend.slope, trend.slope, channels));
  ends.error = error;
  return ends;
}

FORMULA Ends no_ends(void) {
  Ends ends;
  ends.first = ends.second = grey(0.0f);
  ends.error = real(NO_FIT);
  return ends;
}

FORMULA Ends better_ends(Ends best, Ends other) {
  best.first = pick_colour(other.error < best.error, other.first, best.first);
  best.second = pick_colour(other.error < best.error, other.second, best.second);
  best.error = least(other.error, best.error);
  return best;
}

// Reads 0 at the first endpoint, and `steps` at the second.
FORMULA Ruler ruler_between(Ends ends, Real steps, int channels) {
  Ruler ruler;
  ruler.axis = minus(ends.second, ends.first);
  ruler.offset = -dot_of(ends.first, ruler.axis, channels);
  precise Real scale = steps * inverse_of(most(dot_of(ruler.axis, ruler.axis, channels), 1.0f));
  return stretched(ruler, real(0.0f), scale);
}

#endif
