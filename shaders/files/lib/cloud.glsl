// Treats a subset of a block's texels as a cloud of points in colour space, and finds its principal
// axis. The texels are integers up to 255, so their sums and products are exact in floats.
#ifndef FILES_CLOUD_GLSL
#define FILES_CLOUD_GLSL

#include "files/lib/block.glsl"

// NVIDIA's driver would take seconds to compile a fit with its loops unrolled.
#ifndef __STDC__
#pragma optionNV(unroll none)
#endif

// A symmetric matrix, with a row for each channel.
STRUCT(Matrix) {
  Colour r, g, b, a;
};

// Sums over some of a block's texels.
STRUCT(Moments) {
  Whole members; // A bit for each texel.
  Real count;
  Colour sums;
  Matrix products;
};

// A linear function of colour, which measures a texel's place along a line.
STRUCT(Ruler) {
  Colour axis;
  Real offset;
};

STRUCT(Cloud) {
  Whole members;
  Real count, per_count;
  Colour sums;
  Ruler ruler; // Along the principal axis, from 0 at the first member to 1 at the last.
  Real span;   // The distance between those two, in levels.
};

FORMULA Truth has_bit(Whole bits, int bit) {
  return (bits & (1u << to_uint(bit))) == 1u << to_uint(bit);
}

// ---- Matrices ----

// Takes the entries above the diagonal from those below it, so that nothing computes them.
FORMULA Matrix symmetric(Colour r, Colour g, Colour b, Colour a) {
  Matrix matrix;
  matrix.r = colour(r.r, g.r, b.r, a.r);
  matrix.g = colour(g.r, g.g, b.g, a.g);
  matrix.b = colour(b.r, b.g, b.b, a.b);
  matrix.a = a;
  return matrix;
}

// Returns `matrix` * `factor`, less the outer product of x and y.
FORMULA Matrix less_outer(Matrix matrix, Real factor, Colour x, Colour y) {
  return symmetric(minus(scaled(matrix.r, factor), scaled(x, y.r)), minus(scaled(matrix.g, factor), scaled(x, y.g)),
                   minus(scaled(matrix.b, factor), scaled(x, y.b)), minus(scaled(matrix.a, factor), scaled(x, y.a)));
}

FORMULA Colour multiplied(Matrix matrix, Colour x, int channels) {
  Colour product = plus(scaled(matrix.r, x.r), scaled(matrix.g, x.g));
  if (channels > 2)
    product = plus(product, scaled(matrix.b, x.b));
  if (channels > 3)
    product = plus(product, scaled(matrix.a, x.a));
  return product;
}

FORMULA Colour diagonal_of(Matrix matrix) {
  return colour(matrix.r.r, matrix.g.g, matrix.b.b, matrix.a.a);
}

// Finds a scatter matrix's principal axis by power iteration, starting from the channel with the most
// variance. The result has unit length, or is zero if the texels are all alike.
FORMULA Colour main_axis(Matrix scatter, int channels) {
  Colour axis = pick_colour(scatter.g.g > scatter.r.r, scatter.g, scatter.r);
  Real widest = most(scatter.g.g, scatter.r.r);
  if (channels > 2) {
    axis = pick_colour(scatter.b.b > widest, scatter.b, axis);
    widest = most(scatter.b.b, widest);
  }
  if (channels > 3) {
    axis = pick_colour(scatter.a.a > widest, scatter.a, axis);
    widest = most(scatter.a.a, widest);
  }
  // The scale only keeps the numbers within the range of floats.
  Real scale = only_if(widest > 0.01f, rough_inverse_of(most(widest, 0.01f)));
  Colour once = multiplied(scatter, scaled(axis, scale), channels), twice = multiplied(scatter, scaled(once, scale), channels);
  axis = scaled(multiplied(scatter, scaled(twice, scale), channels), scale);
  return scaled(axis, inverse_root_of(most(dot_of(axis, axis, channels), 1e-6f)));
}

FORMULA Real spread_along(Matrix scatter, Colour axis, int channels) {
  return dot_of(multiplied(scatter, axis, channels), axis, channels);
}

// ---- Moments ----

FORMULA Moments moments_of(Block block, Whole members) {
  precise Real count = real(0.0f);
  Colour sums = grey(0.0f), r = sums, g = sums, b = sums, a = sums;
  EACH_TEXEL(i) {
    Real share = only_if(has_bit(members, i), 1.0f);
    Colour texel = scaled(texel_in(block, i), share);
    count += share;
    sums = plus(sums, texel);
    r = plus_exactly(r, texel, texel.r);
    g = plus_exactly(g, texel, texel.g);
    b = plus_exactly(b, texel, texel.b);
    a = plus_exactly(a, texel, texel.a);
  }
  Moments moments;
  moments.members = members;
  moments.count = count;
  moments.sums = sums;
  moments.products = symmetric(r, g, b, a);
  return moments;
}

FORMULA Moments moments_without(Moments outer, Moments inner) {
  precise Real count = outer.count - inner.count;
  Matrix x = outer.products, y = inner.products;
  outer.members &= ~inner.members;
  outer.count = count;
  outer.sums = minus(outer.sums, inner.sums);
  outer.products = symmetric(minus(x.r, y.r), minus(x.g, y.g), minus(x.b, y.b), minus(x.a, y.a));
  return outer;
}

// For each pair of channels, the sum of the products of their offsets from the mean, times the count.
FORMULA Matrix scatter_of(Moments moments) {
  return less_outer(moments.products, moments.count, moments.sums, moments.sums);
}

// ---- Clouds ----

FORMULA Real place_on(Ruler ruler, Colour texel, int channels) {
  precise Real place = dot_of(texel, ruler.axis, channels) + ruler.offset;
  return place;
}

// Returns a ruler that reads first + span * x, where `ruler` reads x.
FORMULA Ruler stretched(Ruler ruler, Real first, Real span) {
  precise Real offset = first + span * ruler.offset;
  ruler.axis = scaled(ruler.axis, span);
  ruler.offset = offset;
  return ruler;
}

FORMULA Cloud no_cloud(void) {
  Cloud cloud;
  cloud.members = whole(0u);
  cloud.count = cloud.per_count = cloud.span = cloud.ruler.offset = real(0.0f);
  cloud.sums = cloud.ruler.axis = grey(0.0f);
  return cloud;
}

FORMULA Cloud make_cloud(Block block, Moments moments, int channels) {
  Cloud cloud;
  cloud.members = moments.members;
  cloud.count = most(moments.count, 1.0f);
  cloud.per_count = inverse_of(cloud.count);
  cloud.sums = moments.sums;
  Colour axis = main_axis(scatter_of(moments), channels);
  precise Real centre = dot_of(cloud.sums, axis, channels) * cloud.per_count;
  Real first = centre, last = centre;
  EACH_TEXEL(i) {
    Real place = pick(has_bit(cloud.members, i), dot_of(texel_in(block, i), axis, channels), centre);
    first = least(place, first);
    last = most(place, last);
  }
  precise Real span = last - first;
  cloud.span = span;
  cloud.ruler.axis = axis;
  cloud.ruler.offset = -first;
  cloud.ruler = stretched(cloud.ruler, real(0.0f), inverse_of(most(span, 0.01f)));
  return cloud;
}

#endif
