// Picks the best of BC7's two-subset partitions for a block. The texels are first projected onto
// their two principal axes, because in 2D a subset's distance from its best line has a short
// formula.
#ifndef BLOCKS_PARTITIONS_GLSL
#define BLOCKS_PARTITIONS_GLSL

#include "files/lib/cloud.glsl"

#define PARTITIONS 64

// GLSL gets the tables as uniforms. NVIDIA would put a constant array in slow local memory, and all
// other arrays with it.
#ifdef __STDC__
#define LIST_OF(Type, name) static const Type name[] = {
#define LIST_END }
#else
#define LIST_OF(Type, name) uniform Type name[] = Type[](
#define LIST_END )
#endif

// From the Khronos Data Format Specification. Each is the second subset's anchor << 16 | its
// members' bits.
LIST_OF(uint, partitions)
  0xFCCCCu, 0xF8888u, 0xFEEEEu, 0xFECC8u, 0xFC880u, 0xFFEECu, 0xFFEC8u, 0xFEC80u,
  0xFC800u, 0xFFFECu, 0xFFE80u, 0xFE800u, 0xFFFE8u, 0xFFF00u, 0xFFFF0u, 0xFF000u,
  0xFF710u, 0x2008Eu, 0x87100u, 0x208CEu, 0x2008Cu, 0x87310u, 0x83100u, 0xF8CCEu,
  0x2088Cu, 0x83110u, 0x26666u, 0x2366Cu, 0x817E8u, 0x80FF0u, 0x2718Eu, 0x2399Cu,
  0xFAAAAu, 0xFF0F0u, 0x65A5Au, 0x833CCu, 0x23C3Cu, 0x855AAu, 0xF9696u, 0xFA55Au,
  0x273CEu, 0x813C8u, 0x2324Cu, 0x23BDCu, 0x26996u, 0xFC33Cu, 0xF9966u, 0x60660u,
  0x60272u, 0x204E4u, 0x64E40u, 0x82720u, 0xFC936u, 0xF936Cu, 0x239C6u, 0x2639Cu,
  0xF9336u, 0xF9CC6u, 0xF817Eu, 0xFE718u, 0xFCCF0u, 0x20FCCu, 0x27744u, 0xFEE22u
LIST_END;

// 1 / n for each count of texels.
LIST_OF(float, per_count)
  0.0f, 1.0f, 0.5f, 0.333333343f, 0.25f, 0.200000003f, 0.166666672f, 0.142857149f,
  0.125f, 0.111111112f, 0.100000001f, 0.0909090936f, 0.0833333358f, 0.0769230798f, 0.0714285746f, 0.0666666701f
LIST_END;

// The estimated error from quantising the indices, as a fraction of the variance along the line.
#define STEP_LOSS 0.012f

#define MOMENTS 5 // The sums of u, v, uu, uv and vv.

FORMULA Real sum_of(Real a, Real b) {
  precise Real sum = a + b;
  return sum;
}

// Estimates a subset's error. The smaller eigenvalue of its scatter matrix is the squared distance
// from its line, and is slightly more than determinant / trace.
FORMULA Real line_error(Real moments[MOMENTS], float share) {
  precise Real u = moments[0] * share, v = moments[1] * share;
  precise Real uu = moments[2] - u * moments[0], uv = moments[3] - u * moments[1], vv = moments[4] - v * moments[1];
  precise Real trace = most(uu + vv, 0.01f), error = (uu * vv - uv * uv) * inverse_of(trace) + STEP_LOSS * trace;
  return error;
}

// Returns the partition's number << 24 | its entry. `offsets` must cover all sixteen texels.
FORMULA Whole choose_partition(Real offsets[VALUES], Scatter scatter, int channels) {
  Colour first_axis = main_axis(scatter, channels);
  Real spread = spread_along(scatter, first_axis, channels);
  Scatter remaining;
  for (int a = 0; a < channels; a++)
    for (int b = 0; b < channels; b++) {
      precise Real rest = scatter.of[AT(a, b)] - spread * (first_axis.of[a] * first_axis.of[b]);
      remaining.of[AT(a, b)] = rest;
    }
  Colour second_axis = main_axis(remaining, channels);

  Real terms[TEXELS * MOMENTS], totals[MOMENTS];
  for (int i = 0; i < TEXELS; i++) {
    Real u = place_along(offsets, i, first_axis, channels), v = place_along(offsets, i, second_axis, channels);
    precise Real uu = u * u, uv = u * v, vv = v * v;
    terms[MOMENTS * i] = u;
    terms[MOMENTS * i + 1] = v;
    terms[MOMENTS * i + 2] = uu;
    terms[MOMENTS * i + 3] = uv;
    terms[MOMENTS * i + 4] = vv;
    for (int k = 0; k < MOMENTS; k++)
      totals[k] = i == 0 ? terms[k] : sum_of(totals[k], terms[MOMENTS * i + k]);
  }

  Whole best = whole(0u);
  Real best_error = real(NO_FIT);
  for (int number = 0; number < ROLLED(PARTITIONS); number++) {
    uint entry = partitions[number];
    Real inside[MOMENTS], outside[MOMENTS];
    for (int k = 0; k < MOMENTS; k++)
      inside[k] = real(0.0f);
    int count = 0;
    UNROLLED for (int i = 1; i < TEXELS; i++)
      if (((entry >> i) & 1u) != 0u) {
        count++;
        for (int k = 0; k < MOMENTS; k++)
          inside[k] = sum_of(inside[k], terms[MOMENTS * i + k]);
      }
    for (int k = 0; k < MOMENTS; k++)
      outside[k] = sum_of(totals[k], -inside[k]);
    precise Real error = line_error(inside, per_count[count]) + line_error(outside, per_count[TEXELS - count]);
    best = pick_whole(error < best_error, entry | to_uint(number) << 24, best);
    best_error = least(error, best_error);
  }
  return best;
}

#endif
