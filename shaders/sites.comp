// The tuned twin of sites.glsl, for flat noise that is not warped. A thread walks down a run of one
// column an octave at a time, and keeps its sites until it enters another lattice row.
#include "lib/sites.glsl"
#include "lib/store.glsl"

#ifndef STYLE
#define STYLE Style(KIND_SIMPLEX, FEATURE_F1, 0, 0, 0, 2, 2, 1, 1, 0, 0, 0)
// These repeat fields of the style, which NVIDIA does not take for sizes of arrays.
#define LATTICES 2
#define WINDOW_COLUMNS 2
#define WINDOW_ROWS 1
#endif
#define COLUMNS 128
#define RUN 32

const Style style = STYLE;
const int SITES = WINDOW_ROWS * WINDOW_COLUMNS;

layout(local_size_x = COLUMNS) in;
PARAMS(Sites)

shared float sums[RUN * COLUMNS];
shared Place row_places[MAX_OCTAVES * LATTICES * RUN];

void main() {
  ivec2 first = ivec2(gl_GlobalInvocationID.x, gl_WorkGroupID.y * RUN);
  int thread = int(gl_LocalInvocationID.x);
  for (int i = thread; i < p.octave_count * LATTICES * RUN; i += COLUMNS)
    row_places[i] = place_of(p.octaves[i / RUN / LATTICES].lattices[i / RUN % LATTICES].y,
                             pixel_number(p.rows, first.y + i % RUN));
  barrier();

  int rows = first.x < extent.x ? min(RUN, extent.y - first.y) : 0;
  for (int k = 0; k < p.octave_count; k++) {
    uint columns[LATTICES * WINDOW_COLUMNS], entered[LATTICES];
    float across[LATTICES];
    for (int l = 0; l < LATTICES; l++) {
      Axis axis = p.octaves[k].lattices[l].x;
      Place place = place_of(axis, pixel_number(p.columns, first.x));
      across[l] = place.fraction;
      entered[l] = 0u;
      for (int i = 0; i < WINDOW_COLUMNS; i++, place = next_cell(axis, place))
        columns[l * WINDOW_COLUMNS + i] = line_hash(axis, place);
    }

    Site sites[LATTICES * SITES];
    for (int y = 0; y < rows; y++) {
      Fold fold = start_fold(style);
      for (int l = 0; l < LATTICES; l++) {
        Place down = row_places[(k * LATTICES + l) * RUN + y];
        if (y == 0 || down.cell != entered[l]) {
          Axis axis = p.octaves[k].lattices[l].y;
          entered[l] = down.cell;
          for (int j = 0; j < WINDOW_ROWS; j++, down = next_cell(axis, down))
            for (int i = 0; i < WINDOW_COLUMNS; i++)
              sites[l * SITES + j * WINDOW_COLUMNS + i] =
                  make_site(style, table, columns[l * WINDOW_COLUMNS + i] ^ line_hash(axis, down),
                            line_offset(across[l], i, WINDOW_COLUMNS), 0.0f);
        }
        for (int j = 0; j < WINDOW_ROWS; j++)
          for (int i = 0; i < WINDOW_COLUMNS; i++)
            fold = visit_site(style, fold, sites[l * SITES + j * WINDOW_COLUMNS + i],
                              line_offset(down.fraction, j, WINDOW_ROWS));
      }
      float value = end_fold(style, fold, p.octaves[k].scale, p.octaves[k].offset);
      sums[y * COLUMNS + thread] =
          add_shaped(k == 0 ? first_sum(p.fold) : sums[y * COLUMNS + thread], value, p.fold);
    }
  }
  for (int y = 0; y < rows; y++)
    store(first + ivec2(0, y), sums[y * COLUMNS + thread]);
}
