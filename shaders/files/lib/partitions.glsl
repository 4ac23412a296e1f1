// Picks the best of BC7's two-subset partitions for a block. The texels are first projected onto
// their two principal axes, because in 2D a subset's distance from its best line has a short
// formula.
#ifndef BLOCKS_PARTITIONS_GLSL
#define BLOCKS_PARTITIONS_GLSL

#include "files/lib/cloud.glsl"

#define PARTITIONS 64

// From the Khronos Data Format Specification. Each is the partition's number << 24 | the second subset's
// anchor << 16 | its members' bits. In this order, neighbours differ by only three texels on average.
LIST_OF(uint, partitions)
  0x0C0FFFE8u, 0x090FFFECu, 0x050FFEECu, 0x020FEEEEu, 0x19083110u, 0x16083100u, 0x12087100u, 0x0F0FF000u,
  0x0B0FE800u, 0x080FC800u, 0x040FC880u, 0x010F8888u, 0x1802088Cu, 0x1402008Cu, 0x1102008Eu, 0x130208CEu,
  0x360239C6u, 0x2C026996u, 0x3702639Cu, 0x2D0FC33Cu, 0x3A0F817Eu, 0x0A0FFE80u, 0x070FEC80u, 0x3C0FCCF0u,
  0x280273CEu, 0x1E02718Eu, 0x250855AAu, 0x1C0817E8u, 0x290813C8u, 0x340FC936u, 0x2E0F9966u, 0x350F936Cu,
  0x380F9336u, 0x030FECC8u, 0x060FFEC8u, 0x000FCCCCu, 0x170F8CCEu, 0x15087310u, 0x100FF710u, 0x0D0FFF00u,
  0x0E0FFFF0u, 0x210FF0F0u, 0x3D020FCCu, 0x1D080FF0u, 0x30060272u, 0x1A026666u, 0x3F0FEE22u, 0x200FAAAAu,
  0x3E027744u, 0x33082720u, 0x2F060660u, 0x310204E4u, 0x22065A5Au, 0x32064E40u, 0x1F02399Cu, 0x2B023BDCu,
  0x230833CCu, 0x2A02324Cu, 0x1B02366Cu, 0x24023C3Cu, 0x270FA55Au, 0x3B0FE718u, 0x390F9CC6u, 0x260F9696u
LIST_END;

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

// Returns an entry of `partitions`. The moments must cover all sixteen texels.
FORMULA Whole choose_partition(Block block, Moments moments, int channels) {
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
