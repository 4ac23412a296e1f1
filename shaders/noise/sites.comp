// The tuned version of sites.glsl for 2D noise without warp. Each thread walks down one column, an octave at
// a time, and reuses its sites until it enters another lattice row.
#include "noise/lib/sites.glsl"
#include "lib/store.glsl"

#ifndef STYLE
#define STYLE Style(KIND_SIMPLEX, FEATURE_F1, 0, 0, 0, 2, 2, 1, 1, 0, 0, 0)
// These macros repeat fields of STYLE, because NVIDIA's compiler refuses a field as an array's size.
#define LATTICES 2
#define WINDOW_COLUMNS 2
#define WINDOW_ROWS 1
#endif
#define COLUMNS SITES_COLUMNS
#define RUN SITES_RUN

const Style style = STYLE;
const int SITES = WINDOW_ROWS * WINDOW_COLUMNS;

layout(local_size_x = COLUMNS) in;
PARAMS(Sites)

// For the current octave, by pixel row and lattice: the fraction within the lattice row, whose sign bit is
// set on entering a new lattice row; and the hashes of the window's rows.
shared float fractions[RUN * LATTICES];
shared uint hashes[RUN * LATTICES * WINDOW_ROWS];

shared float sums[RUN][COLUMNS];

void share_row(int k, int first_row, int index) {
  Axis axis = p.octaves[k].lattices[index % LATTICES].y;
  int y = index / LATTICES;
  Place down = place_of(axis, pixel_number(p.rows, first_row + y));
  bool enters = y == 0 || down.cell != place_of(axis, pixel_number(p.rows, first_row + max(y - 1, 0))).cell;
  fractions[index] = uintBitsToFloat(floatBitsToUint(down.fraction) | (enters ? 0x80000000u : 0u));
  for (int j = 0; j < WINDOW_ROWS; j++, down = next_cell(axis, down))
    hashes[index * WINDOW_ROWS + j] = line_hash(axis, down);
}

void main() {
  ivec2 first = ivec2(gl_GlobalInvocationID.x, gl_WorkGroupID.y * RUN);
  int thread = int(gl_LocalInvocationID.x), rows = first.x < extent.x ? min(RUN, extent.y - first.y) : 0;
  for (int y = 0; y < RUN; y++)
    sums[y][thread] = first_sum(p.fold);

  for (int k = 0; k < p.octave_count; k++) {
    barrier();
    if (thread < RUN * LATTICES)
      share_row(k, first.y, thread);
    barrier();

    uint columns[LATTICES * WINDOW_COLUMNS];
    float across[LATTICES], scale = p.octaves[k].scale, offset = p.octaves[k].offset;
    for (int l = 0; l < LATTICES; l++) {
      Axis axis = p.octaves[k].lattices[l].x;
      Place place = place_of(axis, pixel_number(p.columns, first.x));
      across[l] = place.fraction;
      for (int i = 0; i < WINDOW_COLUMNS; i++, place = next_cell(axis, place))
        columns[l * WINDOW_COLUMNS + i] = line_hash(axis, place);
    }

    Site sites[LATTICES * SITES];
    for (int y = 0; y < rows; y++) {
      Fold fold = start_fold(style);
      for (int l = 0; l < LATTICES; l++) {
        float down = fractions[y * LATTICES + l];
        if (floatBitsToInt(down) < 0)
          for (int j = 0; j < WINDOW_ROWS; j++)
            for (int i = 0; i < WINDOW_COLUMNS; i++)
              sites[l * SITES + j * WINDOW_COLUMNS + i] =
                  make_site(style, table, columns[l * WINDOW_COLUMNS + i] ^ hashes[(y * LATTICES + l) * WINDOW_ROWS + j],
                            line_offset(across[l], i, WINDOW_COLUMNS), 0.0f);
        for (int j = 0; j < WINDOW_ROWS; j++)
          for (int i = 0; i < WINDOW_COLUMNS; i++)
            fold = visit_site(style, fold, sites[l * SITES + j * WINDOW_COLUMNS + i],
                              line_offset(abs(down), j, WINDOW_ROWS));
      }
      sums[y][thread] = add_shaped(sums[y][thread], end_fold(style, fold, scale, offset), p.fold);
    }
  }
  for (int y = 0; y < rows; y++)
    store(first + ivec2(0, y), sums[y][thread]);
}
