// The tuned version of grid.glsl. Each thread walks down two columns, keeps every octave's column values in
// registers, and reads the lattice only when it enters a new lattice row. The work group shares the row
// weights.
// Variants: TARGET=FLOAT | TARGET=U8 | TARGET=U16 | TARGET=F32 | STREAM
#include "noise/lib/grid.glsl"
#include "lib/store.glsl"

#ifndef GRADIENTS
#define GRADIENTS 1
#define FOLD 0
#define OCTAVES 6
#endif
#define COLUMNS GRID_COLUMNS
#define RUN GRID_RUN
#define THREADS 128 // Each thread has two columns, this far apart, and reads a row's weights once for both.

// NVIDIA's compiler does not unroll a long loop, and so keeps the loop's arrays in memory. We unroll by hand
// up to 12 octaves. Beyond that the arrays no longer fit in registers.
#if OCTAVES > 12
#define EACH_OCTAVE(DO) for (int k = 0; k < OCTAVES; k++) DO(k)
#else
#define ONE(DO, k) if (k < OCTAVES) DO(k)
#define FOUR(DO, k) ONE(DO, k) ONE(DO, k + 1) ONE(DO, k + 2) ONE(DO, k + 3)
#define EACH_OCTAVE(DO) FOUR(DO, 0) FOUR(DO, 4) FOUR(DO, 8)
#endif

layout(local_size_x = THREADS) in;
PARAMS(Noise)

// These are kept small, because shared memory limits how many threads run at once.
// By row and octave: RowWeights, and the hash of the lattice row above.
shared uvec4 weights_of[RUN * OCTAVES];
shared uint below_of[RUN * OCTAVES];    // By row and octave: the hash of the lattice row below.
shared uint entering[RUN];              // By row: a bit for each octave that enters a new lattice row.

void share_row(int first_row, int y, int k) {
  Axis axis = p.octaves[k].y;
  Place down = place_of(axis, pixel_number(p.rows, first_row + y));
  RowWeights row = row_weights(down.fraction, p.linear);
  weights_of[y * OCTAVES + k] =
      uvec4(floatBitsToUint(vec3(row.blend, row.top_tilt, row.bottom_tilt)), line_hash(axis, down));
  below_of[y * OCTAVES + k] = line_hash(axis, next_cell(axis, down));
  if (y == 0 || down.cell != place_of(axis, pixel_number(p.rows, first_row + y - 1)).cell)
    atomicOr(entering[y], 1u << k);
}

struct Column {
  uint left, right;
  float fraction;
  Crossing top;
  float rise, bottom_slope;
};

Column lefts[MAX_OCTAVES], rights[MAX_OCTAVES];

Column start_column(int k, int x) {
  Axis axis = p.octaves[k].x;
  Place across = place_of(axis, pixel_number(p.columns, x));
  return Column(line_hash(axis, across), line_hash(axis, next_cell(axis, across)), across.fraction,
                Crossing(0.0, 0.0), 0.0, 0.0);
}

void enter_row(inout Column column, int k, int y) {
  ColumnWeights weights = column_weights(column.fraction, p.linear, p.octaves[k].amplitude);
  uint above = weights_of[y * OCTAVES + k].w, below = below_of[y * OCTAVES + k];
  column.top = crossing_at(table, column.left, column.right, above, weights, GRADIENTS);
  Crossing bottom = crossing_at(table, column.left, column.right, below, weights, GRADIENTS);
  column.rise = rise_between(column.top, bottom);
  column.bottom_slope = bottom.slope;
}

vec2 add_octave(vec2 sums, Column left, Column right, uvec4 bits) {
  vec3 weights = uintBitsToFloat(bits.xyz);
  RowWeights row = RowWeights(weights.x, weights.y, weights.z);
  return vec2(add_shaped(sums.x, octave_value(left.top, left.rise, left.bottom_slope, row, GRADIENTS), FOLD),
              add_shaped(sums.y, octave_value(right.top, right.rise, right.bottom_slope, row, GRADIENTS), FOLD));
}

#define START(k) { lefts[k] = start_column(k, x); rights[k] = start_column(k, x + THREADS); }
#define ENTER(k) if ((octaves & (1u << (k))) != 0u) { enter_row(lefts[k], k, y); enter_row(rights[k], k, y); }
#define ADD(k) sums = add_octave(sums, lefts[k], rights[k], weights_of[y * OCTAVES + k]);

vec2 next_row(int y) {
  uint octaves = entering[y];
  if (octaves != 0u) {
    EACH_OCTAVE(ENTER)
  }
  vec2 sums = vec2(first_sum(FOLD));
  EACH_OCTAVE(ADD)
  return sums;
}

#ifdef STREAM
// Writes to mapped memory are fast only as long runs of whole words. Each thread holds four rows of its
// columns, so the bytes are transposed in shared memory first.
layout(std430, binding = 0) writeonly buffer Stream { uint stream[]; };
shared uvec2 quads[THREADS];

void write_rows(ivec2 corner, uvec2 column_bytes) {
  int thread = int(gl_LocalInvocationID.x), row = thread / (THREADS / 4), column = thread % (THREADS / 4) * 4;
  barrier();
  quads[thread] = column_bytes;
  barrier();
  uvec2 words = uvec2(0u);
  for (int i = 0; i < 4; i++)
    words |= (quads[column + i] >> (8 * row) & 255u) << (8 * i);
  for (int side = 0; side < 2; side++) {
    ivec2 at = corner + ivec2(column + side * THREADS, row);
    if (all(lessThan(at, extent)))
      stream[(at.y * extent.x + at.x) / 4] = words[side];
  }
}
#endif

void main() {
  ivec2 corner = ivec2(gl_WorkGroupID.xy) * ivec2(COLUMNS, RUN);
  int thread = int(gl_LocalInvocationID.x), x = corner.x + thread, rows = min(RUN, extent.y - corner.y);
  if (thread < RUN)
    entering[thread] = 0u;
  barrier();
  for (int i = thread; i < RUN * OCTAVES; i += THREADS)
    share_row(corner.y, i % RUN, i / RUN);
  EACH_OCTAVE(START)
  barrier();

#ifdef STREAM
  uvec2 column_bytes = uvec2(0u);
  for (int y = 0; y < (rows + 3) / 4 * 4; y++) {
    vec2 sums = next_row(y);
    column_bytes = column_bytes >> 8 | uvec2(quantize(sums.x, 255.0f), quantize(sums.y, 255.0f)) << 24;
    if (y % 4 == 3)
      write_rows(corner + ivec2(0, y - 3), column_bytes);
  }
#else
  // Columns beyond the rectangle need no test, because nothing reads them.
  for (int y = 0; y < rows; y++) {
    vec2 sums = next_row(y);
    store(ivec2(x, corner.y + y), sums.x);
    store(ivec2(x + THREADS, corner.y + y), sums.y);
  }
#endif
}
