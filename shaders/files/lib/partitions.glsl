// Picks the best of the two-subset partitions for a block. The texels are first projected onto
// their two principal axes, because in 2D a subset's distance from its best line has a short
// formula.
#ifndef FILES_PARTITIONS_GLSL
#define FILES_PARTITIONS_GLSL

#include "files/lib/bptc.glsl"
#include "files/lib/cloud.glsl"

// 1 / n for each count of texels.
LIST_OF(float, per_count)
  0.0f, 1.0f, 0.5f, 0.333333343f, 0.25f, 0.200000003f, 0.166666672f, 0.142857149f,
  0.125f, 0.111111112f, 0.100000001f, 0.0909090936f, 0.0833333358f, 0.0769230798f, 0.0714285746f, 0.0666666701f
LIST_END;

// The estimated error from quantising the indices, as a fraction of the variance along the line.
#define STEP_LOSS 0.006f

// Sums over texels of their two coordinates, which are measured from the block's mean, and of their products.
STRUCT(PlaneSums) {
  Real u, v, uu, uv, vv;
};

// Adds a texel if `sign` is 1, and removes it if `sign` is -1.
FORMULA PlaneSums with_texel(PlaneSums sums, Block block, int texel, float sign) {
  precise Real u = pair_in(block, texel).x, v = pair_in(block, texel).y, signed_u = u * sign, signed_v = v * sign;
  precise PlaneSums more = sums;
  more.u += signed_u;
  more.v += signed_v;
  more.uu += signed_u * u;
  more.uv += signed_u * v;
  more.vv += signed_v * v;
  return more;
}

STRUCT(Ellipse) {
  Real determinant, trace; // Of a subset's scatter matrix.
};

FORMULA Ellipse ellipse_of(PlaneSums sums, float share) {
  precise Real uu = sums.uu - sums.u * sums.u * share, uv = sums.uv - sums.u * sums.v * share, vv = sums.vv - sums.v * sums.v * share;
  precise Ellipse ellipse;
  ellipse.determinant = uu * vv - uv * uv;
  ellipse.trace = most(uu + vv, 0.01f);
  return ellipse;
}

// The smaller eigenvalue of a subset's scatter matrix is the squared distance from its line, and is slightly
// more than determinant / trace.
FORMULA Real split_error(PlaneSums total, PlaneSums inside, int count) {
  precise PlaneSums outside = inside; // Its u and v are those of `inside`, negated, which changes nothing.
  outside.uu = total.uu - inside.uu;
  outside.uv = total.uv - inside.uv;
  outside.vv = total.vv - inside.vv;
  Ellipse a = ellipse_of(inside, per_count[count]), b = ellipse_of(outside, per_count[TEXELS - count]);
  precise Real traces = a.trace * b.trace, distances = (a.determinant * b.trace + b.determinant * a.trace) * rough_inverse_of(traces);
  precise Real error = distances + STEP_LOSS * (a.trace + b.trace);
  return error;
}

// Returns an entry of `partitions` whose number is below `count`. The moments must cover all sixteen texels.
FORMULA Whole choose_partition(Block block, Moments moments, int count, int channels) {
  Matrix scatter = scatter_of(moments);
  Ruler along, across;
  along.axis = main_axis(scatter, channels);
  Real spread = spread_along(scatter, along.axis, channels);
  across.axis = main_axis(less_outer(scatter, real(1.0f), along.axis, scaled(along.axis, spread)), channels);
  Colour mean = scaled(moments.sums, real(0.0625f));
  along.offset = -dot_of(mean, along.axis, channels);
  across.offset = -dot_of(mean, across.axis, channels);

  PlaneSums sums;
  sums.u = sums.v = sums.uu = sums.uv = sums.vv = real(0.0f);
  PlaneSums total = sums;
  EACH_TEXEL(i) {
    pair_in(block, i).x = place_on(along, texel_in(block, i), channels);
    pair_in(block, i).y = place_on(across, texel_in(block, i), channels);
    total = with_texel(total, block, i, 1.0f);
  }

  Whole best = whole(0u);
  Real best_error = real(NO_FIT);
  uint members = 0u; // Either subset of the latest partition, and the texels in `sums`.
  for (int i = 0; i < PARTITIONS; i++) {
    if (to_int(partitions[i] >> 24) >= count)
      continue;
    uint changes = (members ^ partitions[i]) & ALL_TEXELS;
    changes ^= bitCount(changes) > TEXELS / 2 ? ALL_TEXELS : 0u;
    for (members ^= changes; changes != 0u; changes &= changes - 1u)
      sums = with_texel(sums, block, findLSB(changes), ((members >> findLSB(changes)) & 1u) != 0u ? 1.0f : -1.0f);
    Real error = split_error(total, sums, bitCount(members));
    best = pick_whole(error < best_error, partitions[i], best);
    best_error = least(error, best_error);
  }
  return best;
}

#endif
