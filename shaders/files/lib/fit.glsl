// Fits a palette to a cloud of texels. A palette is two quantised endpoints, with even steps
// between them. A guess at the texels' indices gives the best endpoints, which in turn give the
// best indices.
#ifndef BLOCKS_FIT_GLSL
#define BLOCKS_FIT_GLSL

#include "files/lib/cloud.glsl"

// An endpoint's channels may share their lowest bit, its parity. These masks say which parities the
// two endpoints may have: 1 allows (0, 0), 2 allows (1, 0), 4 allows (0, 1), and 8 allows (1, 1).
#define NO_PARITY 0u
#define EVEN_PARITY 1u
#define ODD_PARITY 8u
#define EQUAL_PARITIES 9u
#define ANY_PARITIES 15u

STRUCT(Palette) {
  Real steps;    // The largest index.
  Whole bits[4]; // An endpoint's bits for each channel, including parity. With none, the channel is 0.
  Whole parities;
  float unit;     // Interpolation weights are multiples of this, which is at least 2^-9.
  float rounding; // This is added to an interpolated colour before it is rounded.
};

STRUCT(Fit) {
  Whole ends[2];    // A byte for each channel.
  Whole indices[2]; // Four bits for each texel; 0 for a texel outside the cloud.
  Real error;       // The sum of squared errors.
};

// The least-squares line of the texels' colours against their interpolation weights.
STRUCT(Trend) {
  Real mean_weight, spread;
  Colour slope;
};

FORMULA Real weight_of(Palette palette, Real index) {
  precise Real per_step = inverse_of(palette.steps * palette.unit), units = index * per_step, weight = rounded(units) * palette.unit;
  return weight;
}

FORMULA Trend find_trend(Cloud cloud, Real offsets[VALUES], Real indices[TEXELS], Palette palette, int channels) {
  precise Real sum = real(0.0f), squares = real(0.0f);
  Colour products;
  for (int c = 0; c < channels; c++)
    products.of[c] = real(0.0f);
  for (int i = 0; i < TEXELS; i++) {
    precise Real weight = weight_of(palette, indices[i]) * is_member(cloud.members, i);
    sum += weight;
    squares = multiply_add(weight, weight, squares);
    for (int c = 0; c < channels; c++) {
      precise Real product = multiply_add(weight, offsets[AT(i, c)], products.of[c]);
      products.of[c] = product;
    }
  }
  precise Real mean = sum * inverse_of(cloud.count), spread = squares - sum * mean;
  Trend trend;
  trend.mean_weight = mean;
  trend.spread = most(spread, 0.002f);
  trend.slope = scaled(products, pick(spread > 0.002f, inverse_of(trend.spread), 0.0f), channels);
  return trend;
}

// Gives each texel the nearest index on a line. `start` is the first endpoint's offset from the
// mean.
FORMULA void choose_indices(Real offsets[VALUES], Colour start, Colour slope, Real steps, int channels,
                            OUT Real indices[TEXELS]) {
  precise Real scale = steps * inverse_of(most(dot_of(slope, slope, channels), 0.01f));
  Colour axis = scaled(slope, scale, channels);
  Real first = dot_of(start, axis, channels);
  for (int i = 0; i < TEXELS; i++) {
    precise Real place = place_along(offsets, i, axis, channels) - first;
    indices[i] = rounded_within(place, steps);
  }
}

// ---- Endpoints ----

// How one channel of an endpoint is quantised.
STRUCT(Codes) {
  Real stride, top;      // The gap between codes of equal parity, and the number of such gaps.
  Real per_value, value; // Strides per 8-bit level, and 8-bit levels per code.
  Real per_stride;
};

FORMULA Codes codes_of(Whole bits, Whole parities) {
  Real count = real_of_bits((127u + bits) << 23u), per_code = real_of_bits((127u - bits) << 23u);
  Codes codes;
  codes.stride = pick(parities == NO_PARITY, 1.0f, 2.0f);
  codes.per_stride = pick(parities == NO_PARITY, 1.0f, 0.5f);
  precise Real top = count * codes.per_stride - 1.0f, per_value = (count - 1.0f) * codes.per_stride * (1.0f / 255.0f);
  precise Real value = 256.0f * per_code * (1.0f + per_code);
  codes.top = top;
  codes.per_value = per_value;
  codes.value = pick(bits == 0u, 0.0f, value);
  return codes;
}

FORMULA Real nearest_code(Codes codes, Real value, float parity) {
  precise Real strides = value * codes.per_value - parity * codes.per_stride;
  precise Real code = rounded_within(strides, codes.top) * codes.stride + parity;
  return code;
}

// A decoder expands a code by repeating its high bits, which equals this product rounded down.
FORMULA Real value_of(Codes codes, Real code) {
  precise Real lowered = code * codes.value - 0.498f;
  return rounded(lowered);
}

STRUCT(Ends) {
  Colour first, second; // As quantised codes.
};

// Quantises the first endpoint, and then moves the second to compensate. A flat colour that lies
// between two codes can then still be matched, by an index between the endpoints.
FORMULA Ends choose_ends(Cloud cloud, Trend trend, Palette palette, int channels) {
  Real weight = trend.mean_weight;
  precise Real weight_squares = cloud.count * weight * weight + trend.spread;
  precise Real compensation = (cloud.count * weight - weight_squares) * inverse_of(weight_squares);
  Whole allowed = pick_whole(palette.parities == NO_PARITY, EVEN_PARITY, palette.parities);
  Ends best;
  for (int c = 0; c < channels; c++)
    best.first.of[c] = best.second.of[c] = real(0.0f);
  Real best_error = real(NO_FIT);
  for (int pair = 0; pair < ROLLED(4); pair++) {
    Truth is_allowed = ((allowed >> to_uint(pair)) & 1u) != 0u;
    if (!any_lane(is_allowed))
      continue;
    Ends ends;
    precise Real error = real(0.0f);
    for (int c = 0; c < channels; c++) {
      Codes codes = codes_of(palette.bits[c], palette.parities);
      precise Real wanted = cloud.mean.of[c] - trend.slope.of[c] * weight;
      ends.first.of[c] = nearest_code(codes, wanted, to_float(pair & 1));
      precise Real first_error = value_of(codes, ends.first.of[c]) - wanted;
      precise Real other = wanted + trend.slope.of[c], moved = other - first_error * compensation;
      ends.second.of[c] = nearest_code(codes, moved, to_float(pair >> 1));
      precise Real slope_error = (value_of(codes, ends.second.of[c]) - other) - first_error, mean_error = first_error + slope_error * weight;
      error += cloud.count * (mean_error * mean_error) + trend.spread * (slope_error * slope_error);
    }
    Truth is_better = both(is_allowed, error < best_error);
    best_error = pick(is_better, error, best_error);
    for (int c = 0; c < channels; c++) {
      best.first.of[c] = pick(is_better, ends.first.of[c], best.first.of[c]);
      best.second.of[c] = pick(is_better, ends.second.of[c], best.second.of[c]);
    }
  }
  return best;
}

// ---- Complete fits ----

// Quantises the trend's endpoints, and picks the indices. It also returns them unpacked, in
// `indices`.
FORMULA Fit fit_trend(Cloud cloud, Real offsets[VALUES], Trend trend, Palette palette, int channels, OUT Real indices[TEXELS]) {
  Ends ends = choose_ends(cloud, trend, palette, channels);
  Fit fit;
  fit.ends[0] = fit.ends[1] = fit.indices[0] = fit.indices[1] = whole(0u);
  Colour start, slope;
  for (int c = 0; c < channels; c++) {
    Codes codes = codes_of(palette.bits[c], palette.parities);
    Real first = value_of(codes, ends.first.of[c]);
    precise Real offset = first - cloud.mean.of[c], rise = value_of(codes, ends.second.of[c]) - first;
    start.of[c] = offset;
    slope.of[c] = rise;
    fit.ends[0] |= whole_of(ends.first.of[c]) << to_uint(8 * c);
    fit.ends[1] |= whole_of(ends.second.of[c]) << to_uint(8 * c);
  }
  choose_indices(offsets, start, slope, palette.steps, channels, indices);
  precise Real error = real(0.0f);
  for (int i = 0; i < TEXELS; i++) {
    Real weight = weight_of(palette, indices[i]), member = is_member(cloud.members, i);
    precise Real squares = real(0.0f), index = indices[i] * member;
    for (int c = 0; c < channels; c++) {
      precise Real rise = multiply_add(slope.of[c], weight, real(palette.rounding));
      precise Real residual = (start.of[c] + rounded(rise)) - offsets[AT(i, c)];
      squares = multiply_add(residual, residual, squares);
    }
    error = multiply_add(squares, member, error);
    fit.indices[i / 8] |= whole_of(index) << to_uint(4 * (i % 8));
  }
  fit.error = error;
  return fit;
}

FORMULA Fit pick_fit(Truth first, Fit a, Fit b) {
  for (int i = 0; i < 2; i++) {
    a.ends[i] = pick_whole(first, a.ends[i], b.ends[i]);
    a.indices[i] = pick_whole(first, a.indices[i], b.indices[i]);
  }
  a.error = pick(first, a.error, b.error);
  return a;
}

FORMULA Fit no_fit(void) {
  Fit fit;
  fit.ends[0] = fit.ends[1] = fit.indices[0] = fit.indices[1] = whole(0u);
  fit.error = real(NO_FIT);
  return fit;
}

FORMULA Fit better_fit(Fit a, Fit b) {
  return pick_fit(b.error < a.error, b, a);
}

// Guesses indices by mapping the positions 0..1 onto the range from `first` to `first` + `span`.
FORMULA void guess_indices(Real places[TEXELS], Real first, Real span, Real steps, OUT Real indices[TEXELS]) {
  for (int i = 0; i < TEXELS; i++) {
    precise Real place = first + places[i] * span;
    indices[i] = rounded_within(place, steps);
  }
}

#endif
