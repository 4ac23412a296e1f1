// Each row is cut into runs of marked pixels, and a union-find structure joins the runs that touch
// (He, Chao and Suzuki, "A run-based two-scan labeling algorithm", 2008). Bands of rows are
// labelled in parallel, and then joined to each other.
#include "steps/filter/labelling.h"

#include "base/buffer.h"
#include "device/cpu/host.h"
#include "plan/algorithm.h"

#include "device/cpu/glsl.h"

#include "filter/region_field.glsl"
#include "lib/random.glsl"

enum { BAND_ROWS = 32, ENDLESS = 1 << 30 };

// A range of columns or rows. It may continue past the wrap.
typedef struct {
  int first, count;
} Extent;

typedef struct Run {
  int start, end;
  struct Run *parent; // NULL for a root, whose other members describe its whole region.
  Extent box[2];
  uint64_t anchor;
} Run;

typedef struct {
  Run *first, *end;
} Row;

typedef struct {
  Size size;
  int periods[2]; // ENDLESS for an axis that does not wrap.
  uint32_t key;
  const uint32_t *grid[2]; // For each pixel along an axis and one more: its first anchor point.
  HostPixels marks, results[LABEL_RESULTS];
  Row *rows;
  Buffer *bands; // Of Run.
} Labelling;

// ---- Anchors ----

// A region's id should not depend on the picture's size. So a grid of points is laid over the
// picture, finer than any pixel, and the id comes from the region's anchor: its first point on the
// coarsest power-of-two subgrid that meets it. The grid is shifted, because the edges of patterns
// often lie on halves and quarters.
enum { GRID_BITS = 17, COORDINATE_BITS = 20 };

static const uint32_t *lay_grid(Workspace *space, int64_t pixels, uint32_t shift) {
  uint32_t *grid = workspace_memory(space, (size_t)pixels + 1, sizeof *grid);
  for (int64_t i = 0; grid && i <= pixels; i++)
    grid[i] = shift + (uint32_t)divide_up(i << GRID_BITS, pixels);
  return grid;
}

// The smaller of two anchors is the one that counts.
static uint64_t anchor_of(const Labelling *labelling, int start, int end, int y) {
  const uint32_t left = labelling->grid[0][start] - 1, right = labelling->grid[0][end] - 1;
  const uint32_t top = labelling->grid[1][y] - 1, bottom = labelling->grid[1][y + 1] - 1;
  const int fineness = (int)larger(__builtin_clz(left ^ right), __builtin_clz(top ^ bottom));
  const uint32_t low_bits = (1u << (31 - fineness)) - 1;
  return ((uint64_t)fineness << COORDINATE_BITS | ((top | low_bits) + 1)) << COORDINATE_BITS |
         ((left | low_bits) + 1);
}

// ---- Joining ----

// The extents must touch or overlap.
static Extent join_extents(Extent a, Extent b, int period) {
  const int ahead = b.first - a.first + (b.first < a.first ? period : 0);
  const Extent both = ahead <= a.count
                          ? (Extent){a.first, (int)larger(a.count, ahead + b.count)}
                          : (Extent){b.first, (int)larger(b.count, period - ahead + a.count)};
  return both.count < period ? both : (Extent){0, period};
}

// Halves the path as it goes.
static Run *find_root(Run *run) {
  for (; run->parent; run = run->parent)
    if (run->parent->parent)
      run->parent = run->parent->parent;
  return run;
}

static void join_runs(const Labelling *labelling, Run *a, Run *b) {
  Run *root = find_root(a), *other = find_root(b);
  if (root == other)
    return;
  if (root->box[1].count < other->box[1].count) { // This keeps the trees shallow.
    Run *taller = other;
    other = root;
    root = taller;
  }
  other->parent = root;
  root->anchor = other->anchor < root->anchor ? other->anchor : root->anchor;
  for (int axis = 0; axis < 2; axis++)
    root->box[axis] = join_extents(root->box[axis], other->box[axis], labelling->periods[axis]);
}

static void join_rows(const Labelling *labelling, Row upper, Row lower) {
  for (Run *a = upper.first, *b = lower.first; a != upper.end && b != lower.end;) {
    if (a->start < b->end && b->start < a->end)
      join_runs(labelling, a, b);
    if (a->end < b->end)
      a++;
    else
      b++;
  }
}

// ---- Bands ----

// The position of the first byte that has this value, or the end.
static int find_byte(const uint8_t *bytes, int from, int end, int value) {
  const uint8_t *found = memchr(bytes + from, value, (size_t)(end - from));
  return found ? (int)(found - bytes) : end;
}

static bool add_runs(const Labelling *labelling, int y, Buffer *runs, Error *error) {
  const int width = (int)labelling->size.width;
  const float *values = host_row(labelling->marks, y);
  uint8_t is_marked[MAX_MAP_SIDE];
  for (int x = 0; x < width; x++)
    is_marked[x] = values[x] >= 0.5f;
  for (int start, end = 0; (start = find_byte(is_marked, end, width, 1)) < width;) {
    end = find_byte(is_marked, start, width, 0);
    const Run run = {
        start, end, NULL, {{start, end - start}, {y, 1}}, anchor_of(labelling, start, end, y)};
    if (!buffer_append(runs, &run, sizeof run, error))
      return false;
  }
  return true;
}

static bool label_band(void *context, int64_t band, int worker, Error *error) {
  (void)worker;
  const Labelling *labelling = context;
  const int top = (int)band * BAND_ROWS;
  const int count = (int)smaller(BAND_ROWS, labelling->size.height - top);
  Buffer *runs = &labelling->bands[band];
  size_t starts[BAND_ROWS + 1] = {0};
  runs->size = 0;
  for (int i = 0; i < count; starts[++i] = runs->size / sizeof(Run))
    if (!add_runs(labelling, top + i, runs, error))
      return false;
  Row *rows = labelling->rows + top;
  for (int i = 0; i < count; i++) {
    rows[i] = (Row){0};
    if (starts[i] == starts[i + 1])
      continue;
    Run *first = (Run *)runs->data + starts[i], *last = (Run *)runs->data + starts[i + 1] - 1;
    rows[i] = (Row){first, last + 1};
    if (last->end - first->start == labelling->periods[0])
      join_runs(labelling, last, first);
    if (i > 0)
      join_rows(labelling, rows[i - 1], rows[i]);
  }
  return true;
}

// ---- The results ----

static void describe_region(const Labelling *labelling, const Run *run, float *values) {
  while (run->parent) // Other threads read these paths too, so they stay as they are.
    run = run->parent;
  const Extent across = run->box[0], down = run->box[1];
  const int width = across.count - 1, height = down.count - 1;
  const uint32_t mask = (1u << COORDINATE_BITS) - 1;
  values[LABEL_ID] = unit_value(hash_pair(labelling->key, (uint32_t)run->anchor & mask,
                                          (uint32_t)(run->anchor >> COORDINATE_BITS) & mask));
  values[LABEL_ACROSS] = (float)(across.first | width >> 8 << 16);
  values[LABEL_DOWN] = (float)(down.first | height >> 8 << 16);
  values[LABEL_BOTH] = (float)((width & 255) | (height & 255) << 8 | IN_REGION);
}

static void paint_row(const Labelling *labelling, int64_t y) {
  float *rows[LABEL_RESULTS] = {0};
  for (int i = 0; i < LABEL_RESULTS; i++)
    if (labelling->results[i].pixels)
      rows[i] = memset(host_row(labelling->results[i], y), 0,
                       (size_t)labelling->size.width * sizeof(float));
  for (const Run *run = labelling->rows[y].first; run != labelling->rows[y].end; run++) {
    float values[LABEL_RESULTS];
    describe_region(labelling, run, values);
    for (int i = 0; i < LABEL_RESULTS; i++)
      for (int x = run->start; rows[i] && x < run->end; x++)
        rows[i][x] = values[i];
  }
}

static bool paint_band(void *context, int64_t band, int worker, Error *error) {
  (void)worker;
  (void)error;
  const Labelling *labelling = context;
  const int64_t end = smaller((band + 1) * BAND_ROWS, labelling->size.height);
  for (int64_t y = band * BAND_ROWS; y < end; y++)
    paint_row(labelling, y);
  return true;
}

// ---- The node ----

static void label_slice(Workspace *space, Labelling *labelling, int64_t slice) {
  const int64_t height = space->size.height, bands = divide_up(height, BAND_ROWS);
  labelling->marks = host_input(space, 0, slice);
  for (int i = 0; i < LABEL_RESULTS; i++)
    labelling->results[i] = host_result(space, i, slice);
  host_run(space, label_band, labelling, bands);
  if (workspace_is_over(space))
    return;
  for (int64_t y = BAND_ROWS; y < height; y += BAND_ROWS)
    join_rows(labelling, labelling->rows[y - 1], labelling->rows[y]);
  if (labelling->periods[1] == height)
    join_rows(labelling, labelling->rows[height - 1], labelling->rows[0]);
  host_run(space, paint_band, labelling, bands);
}

static void label_slices(Workspace *space) {
  const Size size = space->size;
  const int64_t bands = divide_up(size.height, BAND_ROWS);
  Labelling labelling = {
      size,
      {space->wraps & 1 ? (int)size.width : ENDLESS, space->wraps & 2 ? (int)size.height : ENDLESS},
      *(const uint32_t *)space->node->params,
      {lay_grid(space, size.width, 50065), lay_grid(space, size.height, 81007)},
      .rows = workspace_memory(space, (size_t)size.height, sizeof(Row)),
      .bands = workspace_memory(space, (size_t)bands, sizeof(Buffer))};
  for (int64_t slice = 0; slice < space->slices && !workspace_is_over(space); slice++) {
    label_slice(space, &labelling, slice);
    workspace_count_step(space, slice + 1, space->slices);
  }
  for (int64_t band = 0; labelling.bands && band < bands; band++)
    buffer_free(&labelling.bands[band]);
}

Image add_labelling(Graph *graph, const Node *shape, uint32_t key) {
  static const Kernel kernel = {.name = "regions",
                                .kind = NODE_GLOBAL,
                                .params_size = sizeof key,
                                .cost = 2,
                                .outputs = LABEL_RESULTS,
                                .makes_new_values = true,
                                .algorithm = label_slices,
                                .needs = NEEDS_CPU};
  const Node node = {&kernel, &key, .input_count = 1, .inputs = {{shape}}, .bound = 0x1p24};
  // A checkerboard has a run for every two pixels.
  return add_algorithm(graph, node, (MapCounts){0.5 * sizeof(Run) / sizeof(float), LABEL_RESULTS});
}
