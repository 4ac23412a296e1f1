// The tuned twin of grid.glsl. A thread walks down a run of one column with every octave's column
// values in registers, and looks at the lattice only on entering a new lattice row. The work group
// shares the row weights.
#include "lib/grid.glsl"
#include "lib/store.glsl"

#ifndef GRADIENTS
#define GRADIENTS 1
#define FOLD 0
#define OCTAVES 6
#endif
#define COLUMNS 128
#define RUN 64

layout(local_size_x = COLUMNS) in;
PARAMS(Noise)

shared vec4 weights_of[RUN * OCTAVES]; // RowWeights, padded to one load.
shared uvec2 hashes_of[RUN * OCTAVES]; // Of the lattice rows above and below.
shared uint entering[RUN];             // A bit for each octave that enters a lattice row.

void share_row(int first_row, int y) {
  uint number = pixel_number(p.rows, first_row + y);
  uint previous = pixel_number(p.rows, first_row + max(y - 1, 0));
  uint octaves = 0u;
  for (int k = 0; k < OCTAVES; k++) {
    Axis axis = p.octaves[k].y;
    Place down = place_of(axis, number);
    RowWeights row = row_weights(down.fraction, p.linear);
    weights_of[y * OCTAVES + k] = vec4(row.blend, row.top_tilt, row.bottom_tilt, 0.0);
    hashes_of[y * OCTAVES + k] =
        uvec2(line_hash(axis, down), line_hash(axis, next_cell(axis, down)));
    if (y == 0 || down.cell != place_of(axis, previous).cell)
      octaves |= 1u << k;
  }
  entering[y] = octaves;
}

struct Column {
  uint left, right;
  ColumnWeights weights;
  Crossing top;
  float rise, bottom_slope;
};

void enter_row(inout Column column, uvec2 rows) {
  column.top = crossing_at(table, column.left, column.right, rows.x, column.weights, GRADIENTS);
  Crossing bottom = crossing_at(table, column.left, column.right, rows.y, column.weights, GRADIENTS);
  column.rise = rise_between(column.top, bottom);
  column.bottom_slope = bottom.slope;
}

void main() {
  ivec2 first = ivec2(gl_GlobalInvocationID.x, gl_WorkGroupID.y * RUN);
  if (gl_LocalInvocationID.x < RUN)
    share_row(first.y, int(gl_LocalInvocationID.x));
  barrier();

  Column columns[OCTAVES];
  for (int k = 0; k < OCTAVES; k++) {
    Axis axis = p.octaves[k].x;
    Place across = place_of(axis, pixel_number(p.columns, first.x));
    columns[k].left = line_hash(axis, across);
    columns[k].right = line_hash(axis, next_cell(axis, across));
    columns[k].weights = column_weights(across.fraction, p.linear, p.octaves[k].amplitude);
  }

  int rows = first.x < extent.x ? min(RUN, extent.y - first.y) : 0;
  for (int y = 0; y < rows; y++) {
    uint octaves = entering[y];
    if (octaves != 0u)
      for (int k = 0; k < OCTAVES; k++)
        if ((octaves & (1u << k)) != 0u)
          enter_row(columns[k], hashes_of[y * OCTAVES + k]);
    float sum = first_sum(FOLD);
    for (int k = 0; k < OCTAVES; k++) {
      vec4 row = weights_of[y * OCTAVES + k];
      float value = octave_value(columns[k].top, columns[k].rise, columns[k].bottom_slope,
                                 RowWeights(row.x, row.y, row.z), GRADIENTS);
      sum = add_shaped(sum, value, FOLD);
    }
    store(first + ivec2(0, y), sum);
  }
}
