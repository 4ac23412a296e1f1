// Each row is cut into runs of marked pixels, and a union-find structure joins the runs that touch
// (He, Chao and Suzuki, "A run-based two-scan labeling algorithm", 2008). Bands of rows are
// labelled in parallel, and then joined to each other.
#include <stdlib.h>

#include "base/buffer.h"
#include "device/cpu/device.h"

#include "device/cpu/glsl.h"

#include "filter/lib/labels.glsl"

enum { BAND_ROWS = 32, ENDLESS = 1 << 30, COORDINATE_BITS = 20 };

typedef struct MarkedRun {
  int start, end;
  struct MarkedRun *parent; // NULL for a root, whose other members describe its whole region.
  Extent box[2];
  uint64_t anchor; // The smaller of two anchors is the one that counts.
} MarkedRun;

_Static_assert(sizeof(MarkedRun) <= 2 * LABEL_SCRATCH_BYTES,
               "a checkerboard has a run for two pixels");

typedef struct {
  MarkedRun *first, *end;
} Row;

typedef struct {
  LabelRequest request;
  int periods[2];    // ENDLESS for an axis that does not wrap.
  uint32_t *grid[2]; // The grid_point of each pixel along an axis, and of one more.
  Row *rows;
  Buffer *bands; // Of MarkedRun.
} Labelling;

static float *row_of(View view, int64_t y) {
  return block_at(view.buffer, view.x, view.y + y);
}

// ---- Anchors ----

static uint32_t *lay_grid(int64_t pixels) {
  uint32_t *grid = calloc((size_t)pixels + 1, sizeof *grid);
  for (int i = 0; grid && i <= pixels; i++)
    grid[i] = grid_point(i, (int)pixels);
  return grid;
}

static uint64_t anchor_of(const Labelling *labelling, int start, int end, int y) {
  const uint32_t *columns = labelling->grid[0], *rows = labelling->grid[1];
  const Anchor anchor = anchor_within(columns[start], columns[end], rows[y], rows[y + 1]);
  return ((uint64_t)(GRID_BITS - anchor.level) << COORDINATE_BITS | anchor.y) << COORDINATE_BITS |
         anchor.x;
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
static MarkedRun *find_root(MarkedRun *run) {
  for (; run->parent; run = run->parent)
    if (run->parent->parent)
      run->parent = run->parent->parent;
  return run;
}

static void join_runs(const Labelling *labelling, MarkedRun *a, MarkedRun *b) {
  MarkedRun *root = find_root(a), *other = find_root(b);
  if (root == other)
    return;
  if (root->box[1].count < other->box[1].count) { // This keeps the trees shallow.
    MarkedRun *taller = other;
    other = root;
    root = taller;
  }
  other->parent = root;
  root->anchor = other->anchor < root->anchor ? other->anchor : root->anchor;
  for (int axis = 0; axis < 2; axis++)
    root->box[axis] = join_extents(root->box[axis], other->box[axis], labelling->periods[axis]);
}

static void join_rows(const Labelling *labelling, Row upper, Row lower) {
  for (MarkedRun *a = upper.first, *b = lower.first; a != upper.end && b != lower.end;) {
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
  const int width = (int)labelling->request.size.width;
  const float *values = row_of(labelling->request.marks, y);
  uint8_t is_marked[MAX_LABELLED_SIDE];
  for (int x = 0; x < width; x++)
    is_marked[x] = values[x] >= 0.5f;
  for (int start, end = 0; (start = find_byte(is_marked, end, width, 1)) < width;) {
    end = find_byte(is_marked, start, width, 0);
    const MarkedRun run = {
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
  const int count = (int)smaller(BAND_ROWS, labelling->request.size.height - top);
  Buffer *runs = &labelling->bands[band];
  size_t starts[BAND_ROWS + 1] = {0};
  for (int i = 0; i < count; starts[++i] = runs->size / sizeof(MarkedRun))
    if (!add_runs(labelling, top + i, runs, error))
      return false;
  Row *rows = labelling->rows + top;
  for (int i = 0; i < count; i++) {
    rows[i] = (Row){0};
    if (starts[i] == starts[i + 1])
      continue;
    MarkedRun *first = (MarkedRun *)runs->data + starts[i],
              *last = (MarkedRun *)runs->data + starts[i + 1] - 1;
    rows[i] = (Row){first, last + 1};
    if (last->end - first->start == labelling->periods[0])
      join_runs(labelling, last, first);
    if (i > 0)
      join_rows(labelling, rows[i - 1], rows[i]);
  }
  return true;
}

// ---- The results ----

static void describe_region(const Labelling *labelling, const MarkedRun *run, float *values) {
  while (run->parent) // Other threads read these paths too, so they stay as they are.
    run = run->parent;
  const uint32_t mask = (1u << COORDINATE_BITS) - 1;
  const Anchor anchor = {.x = (uint32_t)run->anchor & mask,
                         .y = (uint32_t)(run->anchor >> COORDINATE_BITS) & mask};
  for (int i = 0; i < LABEL_RESULTS; i++)
    values[i] = label_result(i, labelling->request.key, anchor, run->box[0], run->box[1]);
}

static void paint_row(const Labelling *labelling, int64_t y) {
  float *rows[LABEL_RESULTS] = {0};
  for (int i = 0; i < LABEL_RESULTS; i++)
    if (labelling->request.results[i].buffer)
      rows[i] = memset(row_of(labelling->request.results[i], y), 0,
                       (size_t)labelling->request.size.width * sizeof(float));
  for (const MarkedRun *run = labelling->rows[y].first; run != labelling->rows[y].end; run++) {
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
  const int64_t end = smaller((band + 1) * BAND_ROWS, labelling->request.size.height);
  for (int64_t y = band * BAND_ROWS; y < end; y++)
    paint_row(labelling, y);
  return true;
}

// ---- The whole picture ----

static bool label_and_paint(const Device *device, Labelling *labelling, Error *error) {
  const int64_t height = labelling->request.size.height, bands = divide_up(height, BAND_ROWS);
  if (!pool_run(device->pool, &(Task){label_band, labelling, bands}, device->worker, error))
    return false;
  for (int64_t y = BAND_ROWS; y < height; y += BAND_ROWS)
    join_rows(labelling, labelling->rows[y - 1], labelling->rows[y]);
  if (labelling->periods[1] == height)
    join_rows(labelling, labelling->rows[height - 1], labelling->rows[0]);
  return pool_run(device->pool, &(Task){paint_band, labelling, bands}, device->worker, error);
}

bool cpu_label(const Device *device, const LabelRequest *request, Error *error) {
  const Size size = request->size;
  const int64_t bands = divide_up(size.height, BAND_ROWS);
  Labelling labelling = {*request,
                         {request->wraps & 1 ? (int)size.width : ENDLESS,
                          request->wraps & 2 ? (int)size.height : ENDLESS},
                         {lay_grid(size.width), lay_grid(size.height)},
                         calloc((size_t)size.height, sizeof(Row)),
                         calloc((size_t)bands, sizeof(Buffer))};
  const bool done = labelling.grid[0] && labelling.grid[1] && labelling.rows && labelling.bands
                        ? label_and_paint(device, &labelling, error)
                        : fail_memory(error);
  for (int64_t band = 0; labelling.bands && band < bands; band++)
    buffer_free(&labelling.bands[band]);
  free(labelling.bands);
  free(labelling.rows);
  free(labelling.grid[0]);
  free(labelling.grid[1]);
  return done;
}
