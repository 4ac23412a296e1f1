// Treats a subset of a block's texels as a cloud of points in colour space, and finds its principal
// axis.
#ifndef BLOCKS_CLOUD_GLSL
#define BLOCKS_CLOUD_GLSL

#include "files/lib/lanes.glsl"

STRUCT(Colour) {
  Real of[4];
};

STRUCT(Cloud) {
  Whole members; // A bit for each texel.
  Real count;
  Colour mean;
};

// The scatter matrix: for each pair of channels, the sum of the products of their offsets from the
// mean.
STRUCT(Scatter) {
  Real of[16];
};

FORMULA Real is_member(Whole members, int texel) {
  return real_of_bits(((members >> to_uint(texel)) & 1u) * 0x3F800000u);
}

// Sets `offsets` to each member's offset from the mean, and to 0 for other texels. `shifts` and
// `masks` have a byte for each channel, which extracts that channel from a packed texel.
FORMULA Cloud make_cloud(Whole texels[TEXELS], Whole members, Whole shifts, Whole masks, int channels,
                         OUT Real offsets[VALUES]) {
  precise Real count = real(0.0f);
  for (int i = 0; i < TEXELS; i++)
    count += is_member(members, i);
  Cloud cloud;
  cloud.members = members;
  cloud.count = most(count, 1.0f);
  Real share = inverse_of(cloud.count);
  for (int c = 0; c < channels; c++) {
    Whole shift = (shifts >> to_uint(8 * c)) & 255u, mask = (masks >> to_uint(8 * c)) & 255u;
    precise Real sum = real(0.0f);
    for (int i = 0; i < TEXELS; i++) {
      offsets[AT(i, c)] = real_of((texels[i] >> shift) & mask);
      sum = multiply_add(offsets[AT(i, c)], is_member(members, i), sum);
    }
    // Rounding the mean to 64ths makes a flat channel's offsets exactly zero.
    precise Real mean = rounded(sum * share * 64.0f) * 0.015625f;
    cloud.mean.of[c] = mean;
    for (int i = 0; i < TEXELS; i++) {
      precise Real offset = (offsets[AT(i, c)] - mean) * is_member(members, i);
      offsets[AT(i, c)] = offset;
    }
  }
  return cloud;
}

FORMULA Scatter scatter_of(Real offsets[VALUES], int channels) {
  Scatter scatter;
  for (int a = 0; a < channels; a++)
    for (int b = 0; b < channels; b++) {
      if (b > a) // Mesa would not unroll the loop if this were its bound.
        continue;
      precise Real sum = real(0.0f);
      for (int i = 0; i < TEXELS; i++)
        sum += offsets[AT(i, a)] * offsets[AT(i, b)];
      scatter.of[AT(a, b)] = scatter.of[AT(b, a)] = sum;
    }
  return scatter;
}

FORMULA Real dot_of(Colour a, Colour b, int channels) {
  precise Real sum = a.of[0] * b.of[0];
  for (int c = 1; c < channels; c++)
    sum += a.of[c] * b.of[c];
  return sum;
}

FORMULA Colour scaled(Colour colour, Real factor, int channels) {
  Colour result;
  for (int c = 0; c < channels; c++) {
    precise Real part = colour.of[c] * factor;
    result.of[c] = part;
  }
  return result;
}

FORMULA Colour multiplied(Scatter scatter, Colour colour, int channels) {
  Colour product;
  for (int c = 0; c < channels; c++) {
    precise Real sum = scatter.of[AT(c, 0)] * colour.of[0];
    for (int k = 1; k < channels; k++)
      sum += scatter.of[AT(c, k)] * colour.of[k];
    product.of[c] = sum;
  }
  return product;
}

// Finds the principal axis by power iteration, starting from the channel with the most variance.
// The result has unit length, or is zero if the texels are all alike.
FORMULA Colour main_axis(Scatter scatter, int channels) {
  Colour start;
  Real widest = real(-1.0f);
  for (int row = 0; row < channels; row++) {
    for (int c = 0; c < channels; c++)
      start.of[c] = row == 0 ? scatter.of[c] : pick(scatter.of[AT(row, row)] > widest, scatter.of[AT(row, c)], start.of[c]);
    widest = most(scatter.of[AT(row, row)], widest);
  }
  Real scale = pick(widest > 0.01f, inverse_of(most(widest, 0.01f)), 0.0f);
  Colour once = multiplied(scatter, scaled(start, scale, channels), channels);
  Colour twice = multiplied(scatter, scaled(once, scale, channels), channels);
  Colour axis = scaled(multiplied(scatter, scaled(twice, scale, channels), channels), scale, channels);
  return scaled(axis, inverse_root_of(most(dot_of(axis, axis, channels), 1e-6f)), channels);
}

FORMULA Real spread_along(Scatter scatter, Colour axis, int channels) {
  return dot_of(multiplied(scatter, axis, channels), axis, channels);
}

FORMULA Real place_along(Real offsets[VALUES], int texel, Colour axis, int channels) {
  precise Real place = offsets[AT(texel, 0)] * axis.of[0];
  for (int c = 1; c < channels; c++)
    place += offsets[AT(texel, c)] * axis.of[c];
  return place;
}

// Projects the texels onto the principal axis, and scales their positions to 0..1. Returns the
// length of their range before scaling.
FORMULA Real find_places(Real offsets[VALUES], int channels, OUT Real places[TEXELS]) {
  Colour axis = main_axis(scatter_of(offsets, channels), channels);
  Real first = real(0.0f), last = real(0.0f);
  for (int i = 0; i < TEXELS; i++) {
    places[i] = place_along(offsets, i, axis, channels);
    first = least(places[i], first);
    last = most(places[i], last);
  }
  precise Real span = last - first;
  Real scale = inverse_of(most(span, 0.01f));
  for (int i = 0; i < TEXELS; i++) {
    precise Real place = (places[i] - first) * scale;
    places[i] = place;
  }
  return span;
}

#endif
