// The native version of shaders/noise/grid.glsl. Its blocks are narrow enough for the column values
// to stay in the first-level cache. Those values are recomputed only for a new lattice row.
#include "base/rect.h"
#include "device/cpu/glsl.h"
#include "device/cpu/lanes.h"

#include "noise/lib/grid.glsl"

enum { BLOCK_WIDTH = 128, BLOCK_HEIGHT = 128 };

// How many vectors of a row are summed at once, when one row or two rows are being summed.
enum { SINGLE_ROW_VECTORS = 8, PAIRED_ROW_VECTORS = 4 };

#define ALIGNED _Alignas(64)

// What one octave needs for each row of a block.
typedef struct {
  ALIGNED uint above[BLOCK_HEIGHT], below[BLOCK_HEIGHT]; // Hashes of the lattice rows.
  float blend[BLOCK_HEIGHT], top_tilt[BLOCK_HEIGHT], bottom_tilt[BLOCK_HEIGHT];
} Rows;

typedef struct {
  ALIGNED float height[BLOCK_WIDTH], slope[BLOCK_WIDTH];
} Crossings;

// What one octave needs for each column of a block.
typedef struct {
  Crossings crossings[2];
  ALIGNED float rise[BLOCK_WIDTH];
  float left[BLOCK_WIDTH], right[BLOCK_WIDTH], left_tilt[BLOCK_WIDTH], right_tilt[BLOCK_WIDTH];
  int cell_of[BLOCK_WIDTH];                             // Indexes the two arrays below.
  uint left_hash[BLOCK_WIDTH], right_hash[BLOCK_WIDTH]; // For each cell that the block touches.
  int cells;
  int top; // Which of the crossings is the upper one.
} Columns;

static void find_rows(Rows *rows, const Noise *noise, Axis axis, int first, int count) {
  const Span span = noise->rows;
  const int linear = noise->linear;
  INDEPENDENT
  for (int y = 0; y < count; y++) {
    const Place down = place_of(axis, pixel_number(span, first + y));
    const RowWeights weights = row_weights(down.fraction, linear);
    rows->above[y] = line_hash(axis, down);
    rows->below[y] = line_hash(axis, next_cell(axis, down));
    rows->blend[y] = weights.blend;
    rows->top_tilt[y] = weights.top_tilt;
    rows->bottom_tilt[y] = weights.bottom_tilt;
  }
}

static void find_columns(Columns *columns, const Noise *noise, const Octave *octave, int first,
                         int count) {
  const Span span = noise->columns;
  const Axis axis = octave->x;
  const int linear = noise->linear;
  const float amplitude = octave->amplitude;
  INDEPENDENT
  for (int x = 0; x < count; x++) {
    const Place across = place_of(axis, pixel_number(span, first + x));
    const ColumnWeights weights = column_weights(across.fraction, linear, amplitude);
    columns->left_hash[x] = line_hash(axis, across);
    columns->right_hash[x] = line_hash(axis, next_cell(axis, across));
    columns->left[x] = weights.left;
    columns->right[x] = weights.right;
    columns->left_tilt[x] = weights.left_tilt;
    columns->right_tilt[x] = weights.right_tilt;
  }
  int last = -1;
  uint left = 0, right = 0;
  for (int x = 0; x < count; x++) {
    if (x == 0 || columns->left_hash[x] != left || columns->right_hash[x] != right) {
      last++;
      left = columns->left_hash[last] = columns->left_hash[x];
      right = columns->right_hash[last] = columns->right_hash[x];
    }
    columns->cell_of[x] = last;
  }
  columns->cells = last + 1;
  columns->top = 0;
}

FORMULA void cross_row(Crossings *to, const Columns *columns, Table white, uint row, int count,
                       int gradients) {
  ALIGNED float by_cell[4][BLOCK_WIDTH + LANES], by_column[4][BLOCK_WIDTH];
  INDEPENDENT
  for (int cell = 0; cell < columns->cells; cell++) {
    const Point left = point_at(white, columns->left_hash[cell] ^ row, gradients);
    const Point right = point_at(white, columns->right_hash[cell] ^ row, gradients);
    by_cell[0][cell] = left.x;
    by_cell[1][cell] = right.x;
    by_cell[2][cell] = left.y;
    by_cell[3][cell] = right.y;
  }
  for (int i = 0; i < (gradients ? 4 : 2); i++)
    lanes_spread(by_column[i], by_cell[i], columns->cell_of, count);
  INDEPENDENT
  for (int x = 0; x < count; x++) {
    const Crossing result = crossing((Point){by_column[0][x], gradients ? by_column[2][x] : 0},
                                     (Point){by_column[1][x], gradients ? by_column[3][x] : 0},
                                     (ColumnWeights){columns->left[x], columns->right[x],
                                                     columns->left_tilt[x], columns->right_tilt[x]},
                                     gradients);
    to->height[x] = result.height;
    to->slope[x] = result.slope;
  }
}

// Finds the crossings, which are each column's values on the lattice rows above and below row y.
// The previous lower row is usually the new upper row, and is then reused.
FORMULA void enter_row(Columns *columns, const Rows *rows, int y, Table white, int count,
                       int gradients) {
  const bool adjacent = y > 0 && rows->above[y] == rows->below[y - 1];
  columns->top ^= 1;
  Crossings *top = &columns->crossings[columns->top];
  Crossings *bottom = &columns->crossings[columns->top ^ 1];
  if (!adjacent)
    cross_row(top, columns, white, rows->above[y], count, gradients);
  cross_row(bottom, columns, white, rows->below[y], count, gradients);
  INDEPENDENT
  for (int x = 0; x < count; x++) {
    columns->rise[x] =
        rise_between((Crossing){top->height[x], 0}, (Crossing){bottom->height[x], 0});
  }
}

// One octave's inputs to the sum. They stay valid until the octave enters another lattice row.
typedef struct {
  const Crossings *top, *bottom;
  const float *rise;
  const Rows *rows;
} Layer;

// Some rows of a block that lie in the same lattice row of every octave.
typedef struct {
  const Layer *layers;
  int octaves, y;
  float *target; // At the block's first pixel.
  ptrdiff_t stride;
} Sum;

// Does the work of octave_value and add_shaped on vectors. `rows` and `vectors` must be constants,
// so that the sums stay in registers.
FORMULA void sum_octaves(Sum sum, int first, int rows, int vectors, int fold, int gradients) {
  Lanes sums[SINGLE_ROW_VECTORS];
  UNROLLED
  for (int i = 0; i < rows * vectors; i++)
    sums[i] = (Lanes){0} + first_sum(fold);
  for (const Layer *layer = sum.layers; layer < sum.layers + sum.octaves; layer++) {
    const float *height = layer->top->height + first, *rise = layer->rise + first;
    const float *top = layer->top->slope + first, *bottom = layer->bottom->slope + first;
    const Rows *weights = layer->rows;
    UNROLLED
    for (int i = 0; i < rows * vectors; i++) {
      const int x = i / rows * LANES, y = sum.y + i % rows;
      Lanes value = lanes_load(height + x) + lanes_load(rise + x) * weights->blend[y];
      if (gradients)
        value += lanes_load(top + x) * weights->top_tilt[y] +
                 lanes_load(bottom + x) * weights->bottom_tilt[y];
      sums[i] += fold ? (float)fold * lanes_magnitude(value) : value;
    }
  }
  UNROLLED
  for (int i = 0; i < rows * vectors; i++)
    lanes_store(sum.target + (sum.y + i % rows) * sum.stride + first + i / rows * LANES, sums[i]);
}

FORMULA void sum_rows(Sum sum, int rows, int count, int fold, int gradients) {
  const int vectors = rows == 1 ? SINGLE_ROW_VECTORS : PAIRED_ROW_VECTORS;
  int x = 0;
  for (; x + vectors * LANES <= count; x += vectors * LANES)
    sum_octaves(sum, x, rows, vectors, fold, gradients);
  for (; x < count; x += LANES)
    sum_octaves(sum, x, rows, 1, fold, gradients);
}

// For each row, `entering` has a bit for each octave that enters a new lattice row there.
FORMULA void render_block(const Work *work, const Rows *rows, const uint *entering, Rect block,
                          int gradients) {
  const Noise *noise = work->params;
  // The target's rows are padded to whole vectors, so the loops need no remainder.
  const int count = (int)round_up(block.width, LANES);
  Columns columns[MAX_OCTAVES];
  Layer layers[MAX_OCTAVES];
  for (int k = 0; k < noise->octave_count; k++)
    find_columns(&columns[k], noise, &noise->octaves[k], (int)block.x, count);

  Sum sum = {layers, noise->octave_count, 0,
             (float *)work->targets[0] + block.y * work->target_stride + block.x,
             work->target_stride};
  for (; sum.y < block.height; sum.y++) {
    for (uint left = entering[sum.y]; left; left &= left - 1) {
      const int k = __builtin_ctz(left);
      Columns *own = &columns[k];
      enter_row(own, &rows[k], sum.y, work->table, count, gradients);
      layers[k] =
          (Layer){&own->crossings[own->top], &own->crossings[own->top ^ 1], own->rise, &rows[k]};
    }
    // A fold of 0 is the usual case, so it gets specialised loops, where two rows share loads.
    if (noise->fold != 0) {
      sum_rows(sum, 1, count, noise->fold, gradients);
    } else if (sum.y + 1 < block.height && !entering[sum.y + 1]) {
      sum_rows(sum, 2, count, 0, gradients);
      sum.y++;
    } else {
      sum_rows(sum, 1, count, 0, gradients);
    }
  }
}

static void find_entering(uint *entering, const Rows *rows, int octaves, int count) {
  memset(entering, 0, (size_t)count * sizeof(uint));
  for (int k = 0; k < octaves; k++) {
    const Rows *at = &rows[k];
    entering[0] |= 1u << k;
    for (int y = 1; y < count; y++)
      entering[y] |= (uint)((at->above[y] != at->above[y - 1]) | (at->below[y] != at->below[y - 1]))
                     << k;
  }
}

NATIVE_KERNEL(grid) {
  const Noise *noise = work->params;
  Rows rows[MAX_OCTAVES];
  uint entering[BLOCK_HEIGHT];
  for (int y = 0; y < work->height; y += BLOCK_HEIGHT) {
    const int height = (int)smaller(BLOCK_HEIGHT, work->height - y);
    for (int k = 0; k < noise->octave_count; k++)
      find_rows(&rows[k], noise, noise->octaves[k].y, y, height);
    find_entering(entering, rows, noise->octave_count, height);
    for (int x = 0; x < work->width; x += BLOCK_WIDTH) {
      const Rect block = {x, y, smaller(BLOCK_WIDTH, work->width - x), height};
      if (noise->gradients)
        render_block(work, rows, entering, block, 1);
      else
        render_block(work, rows, entering, block, 0);
    }
  }
}
