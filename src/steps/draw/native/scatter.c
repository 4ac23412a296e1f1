// The native version of shaders/draw/scatter.glsl. It sets up each stamp once per block of pixels.
// The innermost loop runs along a row of the stamp, so that it vectorises.
#include <stdlib.h>

#include "base/rect.h"
#include "device/cpu/glsl.h"

#include "draw/lib/stamps.glsl"

enum { BLOCK_WIDTH = 128, BLOCK_HEIGHT = 64, VECTOR = 8, MOST_SORTED = 1 << 14 };

typedef struct {
  Rect rect; // In the picture's coordinates.
  // Each row is padded by one vector, so the loops need no remainder.
  _Alignas(64) float result[BLOCK_HEIGHT][BLOCK_WIDTH + VECTOR];
  float height[BLOCK_HEIGHT][BLOCK_WIDTH + VECTOR], id[BLOCK_HEIGHT][BLOCK_WIDTH + VECTOR];
} Piles;

// Returns the bounding box of the rotated stamp, clipped to the block.
static Rect touched_pixels(const Stamp *stamp, Rect block) {
  const float width = stamp->half_width + 0.5f, height = stamp->half_height + 0.5f;
  const float cosine = fabsf(stamp->cosine), sine = fabsf(stamp->sine);
  const float reach_x = (cosine * width + sine * height) * 1.001f;
  const float reach_y = (sine * width + cosine * height) * 1.001f;
  const int left = floor_to_int(stamp->x - reach_x), top = floor_to_int(stamp->y - reach_y);
  return rect_intersection(block, (Rect){left, top, floor_to_int(stamp->x + reach_x) + 1 - left,
                                         floor_to_int(stamp->y + reach_y) + 1 - top});
}

// `kind` is a constant that specialises the loop. PILE_ID also stands for PILE_U and PILE_V.
FORMULA void draw_stamp(int kind, Stamps p, const Work *work, const Stamp stamp, Piles *piles) {
  const Rect rect = touched_pixels(&stamp, piles->rect);
  const Source values = work->sources[stamp.level];
  const Source alphas = work->sources[STAMP_LEVELS + stamp.level];
  const int left = (int)rect.x, count = (int)round_up(rect.width, VECTOR);
  if (kind != PILE_ID)
    p.pile = kind;
  else if (p.pile < PILE_ID)
    __builtin_unreachable();
  for (int y = (int)rect.y; count > 0 && y < rect.y + rect.height; y++) {
    float *result = &piles->result[y - piles->rect.y][left - piles->rect.x];
    float *height = &piles->height[y - piles->rect.y][left - piles->rect.x];
    float *id = &piles->id[y - piles->rect.y][left - piles->rect.x];
    INDEPENDENT
    for (int x = 0; x < count; x++) {
      const Pile pile = add_stamp(p, (Pile){result[x], height[x], id[x]}, stamp,
                                  touch_stamp(stamp, left + x, y), values, alphas);
      result[x] = pile.result;
      height[x] = pile.height;
      id[x] = pile.id;
    }
  }
}

static void stamp_cell(const Work *work, int column, int row, Piles *piles) {
  const Stamps p = *(const Stamps *)work->params;
  const Work from = *work;
  const uint hash = stamp_hash(p, column, row);
  if (!IS_STAMPED(column, row, hash))
    return;
  const Stamp stamp = finish_stamp(p, begin_stamp(p, column, row, hash), hash);
  if (p.pile == PILE_MAX)
    draw_stamp(PILE_MAX, p, work, stamp, piles);
  else if (p.pile == PILE_ADD)
    draw_stamp(PILE_ADD, p, work, stamp, piles);
  else if (p.pile == PILE_OVER)
    draw_stamp(PILE_OVER, p, work, stamp, piles);
  else
    draw_stamp(PILE_ID, p, work, stamp, piles);
}

static int compare_keys(const void *a, const void *b) {
  const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
  return (first > second) - (first < second);
}

static void stamp_from_the_top(const Work *work, Rect cells, Piles *piles) {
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
               (int)(cells.y + (uint)keys[i] / cells.width), piles);
}

// A block with too many stamps to sort is split in two. The recursion ends, because check_overlap
// limits the stamps near one pixel.
static void stamp_block(const Work *work, Rect block, Piles *piles) {
  const Stamps p = *(const Stamps *)work->params;
  const Cells columns = cells_near(p, p.x, (int)block.x, (int)(block.x + block.width - 1));
  const Cells rows = cells_near(p, p.y, (int)block.y, (int)(block.y + block.height - 1));
  const Rect cells = {columns.first, rows.first, larger(columns.last - columns.first + 1, 0),
                      larger(rows.last - rows.first + 1, 0)};
  if (p.pile == PILE_OVER && cells.width * cells.height > MOST_SORTED) {
    const bool is_wide = block.width > block.height;
    const int64_t x = is_wide ? block.width / 2 : 0, y = is_wide ? 0 : block.height / 2;
    stamp_block(work, (Rect){block.x, block.y, x ? x : block.width, y ? y : block.height}, piles);
    stamp_block(work, (Rect){block.x + x, block.y + y, block.width - x, block.height - y}, piles);
    return;
  }
  piles->rect = block;
  memset(piles->result, 0, (size_t)block.height * sizeof piles->result[0]);
  memset(piles->height, 0, (size_t)block.height * sizeof piles->height[0]);
  memset(piles->id, 0, (size_t)block.height * sizeof piles->id[0]);
  if (p.pile == PILE_OVER)
    stamp_from_the_top(work, cells, piles);
  else
    for (int row = rows.first; row <= rows.last; row++)
      for (int column = columns.first; column <= columns.last; column++)
        stamp_cell(work, column, row, piles);
  for (int y = 0; y < block.height; y++)
    memcpy((float *)work->targets[0] + (block.y + y - p.first_y) * work->target_stride + block.x -
               p.first_x,
           piles->result[y], (size_t)block.width * sizeof(float));
}

NATIVE_KERNEL(scatter) {
  const Stamps *p = work->params;
  Piles piles;
  for (int y = 0; y < work->height; y += BLOCK_HEIGHT)
    for (int x = 0; x < work->width; x += BLOCK_WIDTH)
      stamp_block(work,
                  (Rect){p->first_x + x, p->first_y + y, smaller(BLOCK_WIDTH, work->width - x),
                         smaller(BLOCK_HEIGHT, work->height - y)},
                  &piles);
}
