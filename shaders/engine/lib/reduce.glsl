// Code shared by the levels of a parallel reduction.
//
// A result is (min, max, 0, 0), or with MOMENTS (count, mean, sum of squared deviations, 0), merged
// as in Chan, Golub and LeVeque, "Updating formulae and a pairwise algorithm for computing sample
// variances" (1979). FIRST_LEVEL reads floats in place of results. NaN is skipped.
#ifndef REDUCE_GLSL
#define REDUCE_GLSL

#define INFINITY uintBitsToFloat(0x7F800000u)

#include "engine/lib/reduce_params.glsl"

PARAMS(Reduce)

#ifdef MOMENTS
// Sums are relative to the first value, which preserves precision when the variance is small.
#define NOTHING vec4(0.0)

vec4 leaf(float value) {
  return is_nan(value) ? NOTHING : vec4(1.0, value * p.scale, 0.0, 0.0);
}

vec4 fold(vec4 sums, vec4 part) {
  float pivot = sums.x == 0.0 ? part.y : sums.w;
  precise float offset = part.y - pivot;
  return part.x == 0.0 ? sums
                       : vec4(sums.x + part.x, sums.y + part.x * offset,
                              sums.z + (part.z + part.x * offset * offset), pivot);
}

vec4 finish(vec4 sums) {
  float offset = sums.y / max(sums.x, 1.0);
  return vec4(sums.x, sums.w + offset, sums.z - sums.y * offset, 0.0);
}
#else
#define NOTHING vec4(INFINITY, -INFINITY, 0.0, 0.0)

vec4 leaf(float value) {
  return is_nan(value) ? NOTHING : vec4(value, value, 0.0, 0.0);
}

vec4 fold(vec4 range, vec4 part) {
  return vec4(part.x < range.x ? part.x : range.x, part.y > range.y ? part.y : range.y, 0.0, 0.0);
}

vec4 finish(vec4 range) {
  return range;
}
#endif

// fold_block reduces FOLD x FOLD texels of the previous level, which lie `stride` apart.
#define FOLD 8

vec4 fold_block(ivec2 first, ivec2 stride) {
  vec4 result = NOTHING;
  ivec2 last = ivec2(p.width, p.height) - 1;
  for (int j = 0; j < FOLD; j++)
    for (int i = 0; i < FOLD; i++) {
      ivec2 at = first + ivec2(i, j) * stride;
      vec4 texel = texelFetch(sources[0], origins[0] + min(at, last), 0);
#ifdef FIRST_LEVEL
      texel = leaf(texel.r);
#endif
#ifdef MOMENTS
      texel = all(lessThanEqual(at, last)) ? texel : NOTHING; // A duplicate would bias the moments.
#endif
      result = fold(result, texel);
    }
  return finish(result);
}

#endif
