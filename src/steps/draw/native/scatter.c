// The native version of shaders/draw/scatter.glsl. It sets up each stamp once per block of pixels,
// and skips the vectors of pixels that the stamp misses or that are already opaque.
#include <stdlib.h>

#include "base/rect.h"
#include "steps/filter/native/sampling.h"

#include "draw/lib/stamps.glsl"

#define MASKED p.is_masked
#define SIZED p.is_sized
#define TURNED p.is_turned

// A square block reads the fewest rows of a rotated stamp. Its state takes 112 kB.
enum { BLOCK_SIDE = 64, MOST_SORTED = 1 << 14 };

// Reads of a large stamp miss the second-level cache. Prefetching this far ahead saves a third of
// their time.
#define PREFETCH_ROWS 6.0f

// A vector of pixels that lie side by side.
typedef struct {
  Real results[MOST_PILES];
  Top top;
} Pixels;

typedef struct {
  Rect rect; // In the picture's coordinates.
  Pixels pixels[BLOCK_SIDE][BLOCK_SIDE / LANES];
} Block;

// The mip level of an image that a stamp reads.
typedef struct {
  Source source;
  ptrdiff_t ahead; // From a pixel's sample to that of the pixel PREFETCH_ROWS below.
} Level;

static Level find_level(Source source, Stamp stamp) {
  // A stamp that is too small to have such a pixel may have any scale.
  const float rows = min(PREFETCH_ROWS, min(stamp.half_width, stamp.half_height));
  const float right = rows * stamp.sine * stamp.per_width * to_float(stamp.width);
  const float down = rows * stamp.cosine * stamp.per_height * to_float(stamp.height);
  return (Level){source, to_int(down) * source.stride + to_int(right)};
}

// The addresses are integers, because they may lie outside the buffer.
FORMULA void prefetch_lanes(const float *pixels, ptrdiff_t shift, Whole offsets) {
  const volatile Offsets at = {offsets};
  const uintptr_t first = (uintptr_t)pixels + (uintptr_t)shift * sizeof(float);
  for (int lane = 0; lane < LANES; lane++) // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch((const void *)(first + (uintptr_t)at.lanes[lane] * sizeof(float)));
}

// This prefetches, because the processor cannot foresee reads along a slanting line.
FORMULA Real sample_level(Level level, Real x, Real y) {
  const Squares at = squares_inside(level.source, x, y);
  prefetch_lanes(level.source.pixels, level.ahead, at.upper);
  prefetch_lanes(level.source.pixels, level.ahead + level.source.stride, at.upper);
  return sample_squares(level.source.pixels, at);
}

// Returns the bounding box of the rotated stamp, clipped to the block.
static Rect touched_pixels(Stamp stamp, Rect block) {
  const Reach reach = stamp_reach(stamp);
  const int left = floor_to_int(stamp.x - reach.x), top = floor_to_int(stamp.y - reach.y);
  return rect_intersection(block, (Rect){left, top, floor_to_int(stamp.x + reach.x) + 1 - left,
                                         floor_to_int(stamp.y + reach.y) + 1 - top});
}

FORMULA void add_stamp(const Stamps *p, const Level *images, Stamp stamp, Touch touch,
                       Pixels *pixels) {
  const Real x = level_position(touch.u, stamp.width), y = level_row(touch.v, stamp);
  Real values[MOST_IMAGES];
  for (int i = 0; i < p->image_count; i++)
    values[i] = covered_value(sample_level(images[i], x, y), touch);
  const Real open = open_share(pixels->top, touch);
  if (p->has_over)
    pixels->top = add_opacity(pixels->top, open, values[p->height_image]);
  Truth is_top = {0};
  if (p->has_field) {
    const Real height = stamp_height(stamp, touch, values[p->height_image], p->is_over);
    is_top = is_new_top(pixels->top, stamp, height);
    pixels->top = replace_top(pixels->top, is_top, stamp, height);
  }
  for (int i = 0; i < p->pile_count; i++) {
    const Pile pile = p->piles[i];
    pixels->results[i] = add_to_pile(pile.kind, pile.times, pixels->results[i], values[pile.image],
                                     stamp, touch, open, is_top);
  }
}

static void draw_stamp(const Work *work, Stamp stamp, Block *block) {
  const Stamps p = *(const Stamps *)work->params;
  Level images[MOST_IMAGES];
  for (int i = 0; i < p.image_count; i++)
    images[i] = find_level(work->sources[FIRST_IMAGE_SOURCE + i * p.levels + stamp.level], stamp);
  const Rect rect = touched_pixels(stamp, block->rect);
  if (rect_is_empty(rect))
    return;
  const int left = (int)block->rect.x, top = (int)block->rect.y;
  const int first = (int)(rect.x - left) / LANES;
  const int end = (int)divide_up(rect.x + rect.width - left, LANES);
  for (int y = (int)rect.y; y < rect.y + rect.height; y++)
    for (int i = first; i < end; i++) {
      Pixels *pixels = &block->pixels[y - top][i];
      const Touch touch =
          touch_stamp(stamp, to_float(left + i * LANES) + lane_numbers(), to_float(y));
      Truth changes = touch.cover > 0.0f;
      if (p.is_over)
        changes = both(changes, is_open(pixels->top, p.has_over, p.has_field));
      if (any_lane(changes))
        add_stamp(&p, images, stamp, touch, pixels);
    }
}

static void stamp_cell(const Work *work, int column, int row, Block *block) {
  const Stamps p = *(const Stamps *)work->params;
  const Work from = *work;
  Table table = work->table;
  const uint hash = stamp_hash(p, column, row);
  if (IS_STAMPED(column, row, hash))
    draw_stamp(work, WHOLE_STAMP(column, row, hash), block);
}

static int compare_keys(const void *a, const void *b) {
  const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
  return (first > second) - (first < second);
}

static void stamp_from_the_top(const Work *work, Rect cells, Block *block) {
  const int count = (int)(cells.width * cells.height);
  uint64_t keys[MOST_SORTED];
  for (int i = 0; i < count; i++) {
    const uint hash = stamp_hash(*(const Stamps *)work->params, (int)(cells.x + i % cells.width),
                                 (int)(cells.y + i / cells.width));
    keys[i] = (uint64_t)~floatBitsToUint(unit_value(hash)) << 32 | (uint)i;
  }
  qsort(keys, (size_t)count, sizeof *keys, compare_keys);
  for (int i = 0; i < count; i++)
    stamp_cell(work, (int)(cells.x + (uint)keys[i] % cells.width),
               (int)(cells.y + (uint)keys[i] / cells.width), block);
}

static void store_block(const Work *work, const Block *block) {
  const Stamps *p = work->params;
  const Rect rect = block->rect;
  for (int i = 0; i < p->pile_count; i++)
    for (int y = 0; y < rect.height; y++) {
      float *row = target_row(work, i, rect.y + y - p->first_y) + rect.x - p->first_x;
      int x = 0;
      for (; x + LANES <= rect.width; x += LANES)
        lanes_store(row + x, block->pixels[y][x / LANES].results[i]);
      if (x < rect.width)
        memcpy(row + x, &block->pixels[y][x / LANES].results[i],
               (size_t)(rect.width - x) * sizeof(float));
    }
}

// A rectangle with too many stamps to sort is split in two. The recursion ends, because
// check_overlap limits the stamps near one pixel.
static void stamp_block(const Work *work, Rect rect, Block *block) {
  const Stamps p = *(const Stamps *)work->params;
  const Cells columns = cells_near(p, p.x, (int)rect.x, (int)(rect.x + rect.width - 1));
  const Cells rows = rows_near(p, (int)rect.y, (int)(rect.y + rect.height - 1));
  const Rect cells = {columns.first, rows.first, larger(columns.last - columns.first + 1, 0),
                      larger(rows.last - rows.first + 1, 0)};
  if (p.is_over && cells.width * cells.height > MOST_SORTED) {
    const bool is_wide = rect.width > rect.height;
    const int64_t x = is_wide ? rect.width / 2 : 0, y = is_wide ? 0 : rect.height / 2;
    stamp_block(work, (Rect){rect.x, rect.y, x ? x : rect.width, y ? y : rect.height}, block);
    stamp_block(work, (Rect){rect.x + x, rect.y + y, rect.width - x, rect.height - y}, block);
    return;
  }
  block->rect = rect;
  memset(block->pixels, 0, (size_t)rect.height * sizeof block->pixels[0]);
  if (p.is_over)
    stamp_from_the_top(work, cells, block);
  else
    for (int row = rows.first; row <= rows.last; row++)
      for (int column = columns.first; column <= columns.last; column++)
        stamp_cell(work, column, row, block);
  store_block(work, block);
}

NATIVE_KERNEL(scatter) {
  const Stamps *p = work->params;
  Block block;
  for (int y = 0; y < work->height; y += BLOCK_SIDE)
    for (int x = 0; x < work->width; x += BLOCK_SIDE)
      stamp_block(work,
                  (Rect){p->first_x + x, p->first_y + y, smaller(BLOCK_SIDE, work->width - x),
                         smaller(BLOCK_SIDE, work->height - y)},
                  &block);
}
