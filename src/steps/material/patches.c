#include "steps/material/patches.h"

#include <string.h>

enum { TRIES = 6000, FINALISTS = 3, FORBIDDEN_COST = 1 << 30 };

// The best matches are mostly smooth patches, and the same few. To keep the source's contrast and
// variety, a patch's error grows by this share for each earlier use of its part of the source. A
// small share of the source's spread is added first, so that even a perfect match wears out.
#define USE_PENALTY 0.25
#define LEAST_ERROR 0.05
#define UNWANTED_PENALTY 1e6 // For each unwanted pixel.

typedef struct {
  Origin at;
  double score; // Lower is better.
} Match;

void shrink_guide(Guide from, int factor, Guide to) {
  const int row_bytes = factor * from.channels;
  for (int y = 0; y < from.height / factor; y++)
    for (int x = 0; x < from.width / factor; x++) {
      int64_t sum = 0;
      for (int row = 0; row < factor; row++)
        for (int i = 0; i < row_bytes; i++)
          sum += guide_at(from, x * factor, y * factor + row)[i];
      *guide_at(to, x, y) = (uint8_t)(sum / ((int64_t)factor * row_bytes));
    }
}

// ---- Scores ----

static bool is_in_strips(int at, int first, int last, int side) {
  return at < first || at >= side - last;
}

static int *uses_near(const PatchSearch *search, int x, int y) {
  return &search->uses[y / search->use_side * (search->source.width / search->use_side + 1) +
                       x / search->use_side];
}

int count_unwanted(const PatchSearch *search, Guide patch, Origin at) {
  if (!search->unwanted)
    return 0;
  const int64_t stride = search->source.width + 1;
  const int *top = search->unwanted + at.y * stride + at.x, *bottom = top + patch.height * stride;
  return (bottom[patch.width] - bottom[0]) - (top[patch.width] - top[0]);
}

// The factor on a patch's error.
static double penalty_of(const PatchSearch *search, Guide patch, Origin at) {
  return 1 + USE_PENALTY * *uses_near(search, at.x, at.y) +
         UNWANTED_PENALTY * count_unwanted(search, patch, at);
}

static int64_t squared_difference(const uint8_t *a, const uint8_t *b, int count) {
  uint32_t sum = 0;
  for (int i = 0; i < count; i++)
    sum += (uint32_t)((a[i] - b[i]) * (a[i] - b[i]));
  return sum;
}

static Match match_at(const PatchSearch *search, const Surroundings *around, Origin at) {
  const Guide known = around->pixels, source = search->source;
  at.x = (int)clamp(at.x, 0, source.width - known.width);
  at.y = (int)clamp(at.y, 0, source.height - known.height);
  int64_t error = 0, count = 1;
  for (int y = 0; y < known.height; y++) {
    const bool is_whole = is_in_strips(y, around->top, around->bottom, known.height);
    const int left = is_whole ? known.width : around->left, right = is_whole ? 0 : around->right;
    const int last = known.width - right;
    error += squared_difference(guide_at(known, 0, y), guide_at(source, at.x, at.y + y),
                                left * known.channels) +
             squared_difference(guide_at(known, last, y), guide_at(source, at.x + last, at.y + y),
                                right * known.channels);
    count += (left + right) * known.channels;
  }
  return (Match){at, ((double)error / (double)count + LEAST_ERROR * search->spread) *
                         penalty_of(search, known, at)};
}

// ---- The search ----

typedef struct {
  uint8_t values[COARSE_SIDE][COARSE_ROW], masks[COARSE_SIDE][COARSE_ROW];
  int rows, count;
} Sketch;

static void sketch_surroundings(const Surroundings *around, int factor, Sketch *sketch) {
  const Guide known = around->pixels;
  *sketch = (Sketch){.rows = known.height / factor, .count = 1};
  shrink_guide(known, factor, (Guide){(uint8_t *)sketch->values, COARSE_ROW, COARSE_SIDE, 1});
  for (int y = 0; y < sketch->rows; y++)
    for (int x = 0; x < known.width / factor; x++) {
      const bool is_known =
          is_in_strips(x * factor, around->left - factor + 1, around->right, known.width) ||
          is_in_strips(y * factor, around->top - factor + 1, around->bottom, known.height);
      sketch->masks[y][x] = is_known ? 255 : 0;
      sketch->count += is_known;
    }
}

// Stops once the error passes `most`.
static int sketch_error(const Sketch *sketch, Guide coarse, int x, int y, double most) {
  int error = 0;
  for (int row = 0; row < sketch->rows && error <= most; row++) {
    const uint8_t *values = guide_at(coarse, x, y + row), *masks = sketch->masks[row];
    for (int i = 0; i < COARSE_ROW; i++) {
      const int16_t difference =
          (int16_t)((values[i] & masks[i]) - (sketch->values[row][i] & masks[i]));
      error += difference * difference;
    }
  }
  return error;
}

// Tries random places in the coarse picture, and keeps the best few in order.
static void find_finalists(PatchSearch *search, const Surroundings *around, Match best[FINALISTS]) {
  const int factor = search->factor;
  const uint64_t columns = (uint64_t)((search->source.width - around->pixels.width) / factor) + 1;
  const uint64_t rows = (uint64_t)((search->source.height - around->pixels.height) / factor) + 1;
  Sketch sketch;
  sketch_surroundings(around, factor, &sketch);
  const double least = LEAST_ERROR * search->spread * sketch.count;
  for (int i = 0; i < FINALISTS; i++)
    best[i] = (Match){.score = 1e300};
  for (uint64_t tried = 0; tried < TRIES && tried < 2 * columns * rows; tried++) {
    const uint64_t bits = random_bits(&search->random);
    const int x = (int)((bits >> 32) * columns >> 32), y = (int)((uint32_t)bits * rows >> 32);
    Match match = {{x * factor, y * factor}};
    const double penalty = penalty_of(search, around->pixels, match.at);
    const double most = best[FINALISTS - 1].score / penalty - least;
    const int error = sketch_error(&sketch, search->coarse, x, y, most);
    match.score = (error + least) * penalty;
    for (int i = 0; error <= most && i < FINALISTS; i++)
      if (match.score < best[i].score) {
        const Match worse = best[i];
        best[i] = match;
        match = worse;
      }
  }
}

// Walks downhill at full resolution, in ever shorter steps.
static Match refine(const PatchSearch *search, const Surroundings *around, Origin start) {
  Match best = match_at(search, around, start);
  for (int step = search->factor; step > 1;) {
    step = (step + 1) / 2;
    const Origin centre = best.at;
    for (int i = 0; i < 9; i++) {
      const Origin at = {centre.x + step * (i % 3 - 1), centre.y + step * (i / 3 - 1)};
      const Match other = i == 4 ? best : match_at(search, around, at);
      best = other.score < best.score ? other : best;
    }
  }
  return best;
}

Origin find_patch(PatchSearch *search, const Surroundings *around) {
  Match finalists[FINALISTS], best = {.score = 1e300};
  find_finalists(search, around, finalists);
  for (int i = 0; i < FINALISTS; i++) {
    const Match match = refine(search, around, finalists[i].at);
    best = match.score < best.score ? match : best;
  }
  const int side = search->use_side;
  for (int y = best.at.y - side; y <= best.at.y + side; y += side)
    for (int x = best.at.x - side; x <= best.at.x + side; x += side)
      if (x >= 0 && y >= 0 && x < search->source.width && y < search->source.height)
        ++*uses_near(search, x, y);
  return best.at;
}

// ---- The cut ----

// A strip along one side of the patch. Depth 0 is its outer edge.
typedef struct {
  int width, length;
  bool is_upright;
  int edge, inward; // The outer edge's column or row, and 1 or -1.
  // Whether the path must meet the inner edge at that end. Old pixels go on past such an end, so
  // new ones beside them would make a straight seam.
  bool starts_inside, ends_inside;
} Strip;

static Origin in_strip(Strip strip, int along, int depth) {
  const int across = strip.edge + strip.inward * depth;
  return strip.is_upright ? (Origin){across, along} : (Origin){along, across};
}

// The depth of the cheapest cell of a row of costs, within one of `depth`.
static int cheapest_beside(const int *costs, int depth, int width) {
  int best = depth;
  if (depth > 0 && costs[depth - 1] < costs[best])
    best = depth - 1;
  return depth + 1 < width && costs[depth + 1] < costs[best] ? depth + 1 : best;
}

// Finds the path along the strip where the old and new pixels differ least, by dynamic programming.
static void cut_strip(Guide source, Origin from, Guide known, Strip strip, uint8_t *is_new,
                      int *costs) {
  for (int along = 0; along < strip.length; along++)
    for (int depth = 0; depth < strip.width; depth++) {
      const Origin at = in_strip(strip, along, depth);
      int *row = costs + along * strip.width;
      row[depth] =
          (int)squared_difference(guide_at(known, at.x, at.y),
                                  guide_at(source, from.x + at.x, from.y + at.y), known.channels);
      if (along == 0 && strip.starts_inside && depth < strip.width - 1)
        row[depth] = FORBIDDEN_COST;
      if (along > 0)
        row[depth] += row[cheapest_beside(row - strip.width, depth, strip.width) - strip.width];
    }
  const int *last = costs + (strip.length - 1) * strip.width;
  int depth = 0;
  for (int other = 1; other < strip.width; other++)
    depth = strip.ends_inside || last[other] < last[depth] ? other : depth;
  for (int along = strip.length - 1; along >= 0; along--) {
    if (along < strip.length - 1)
      depth = cheapest_beside(costs + along * strip.width, depth, strip.width);
    for (int outer = 0; outer < depth; outer++) {
      const Origin at = in_strip(strip, along, outer);
      is_new[at.y * known.width + at.x] = 0;
    }
  }
}

void cut_patch(Guide source, Origin from, const Surroundings *around, uint8_t *is_new, int *costs) {
  const int width = around->pixels.width, height = around->pixels.height;
  const Strip strips[] = {
      {around->left, height, true, 0, 1},
      {around->right, height, true, width - 1, -1},
      {around->top, width, false, 0, 1, !around->left, !around->right},
      {around->bottom, width, false, height - 1, -1, !around->left, !around->right}};
  memset(is_new, 1, (size_t)width * (size_t)height);
  for (int i = 0; i < COUNT(strips); i++)
    if (strips[i].width > 0)
      cut_strip(source, from, around->pixels, strips[i], is_new, costs);
}
