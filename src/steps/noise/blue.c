// Blue noise by the method of Ulichney, "The void-and-cluster method for dither array generation"
// (1993). The pixels are given ranks one at a time. A pixel's energy is the sum of Gaussians
// centred on the pixels that already have a rank. The next rank goes to the pixel with the least
// energy, which lies in the largest void.
//
// Unlike the paper, this code varies the Gaussian's width, so that very low and very high
// thresholds give even patterns too. The width follows the mean spacing of the ranked pixels, or of
// the unranked pixels once those are fewer. The work runs in phases, each with one width. A phase
// doubles the ranked pixels, or past the middle halves the unranked ones. A heap holds the least
// energy of each block of pixels. Energies only grow within a phase, so an out-of-date entry is too
// low, and can be corrected when it reaches the top of the heap.
#include "steps/noise/blue.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/exact.h"
#include "device/cpu/host.h"

enum {
  LONGEST_SIDE = 1024,
  MOST_PIXELS = 1 << 26, // Over all the slices.
  BLOCK = 8,
  RANKS_BETWEEN_POLLS = 1 << 14,
  // The pixels that the first phase ranks. So few are placed almost at random, which keeps the
  // later pixels from forming a regular lattice.
  FIRST_PHASE = 16,
  PEAK = 1 << 20, // A Gaussian's value at its centre.
  JITTER = PEAK >> 10,
  EMPTY = 1 << 28, // An unranked pixel's base energy, high enough to subtract Gaussians from.
  RANKED = 1 << 30,
};

#define SIGMA_SPACINGS 0.45
#define LEAST_SIGMA 1.3
#define CUT_SIGMAS 3.0

typedef struct {
  int width, height;
  float *values; // 0 until a pixel has its rank.
  ptrdiff_t stride;
  int32_t *energies;
  int32_t *gaussian; // A table of the Gaussian, row by row.
  int radius_x, radius_y;
  uint64_t *heap; // For each block: its least energy in the high 32 bits, and that pixel's y, x.
  int blocks;
  Random random;
} Ranking;

// ---- Energies ----

static void choose_gaussian(Ranking *ranking, double minority) {
  const double spacing = sqrt((double)ranking->width * ranking->height / minority);
  const double sigma = fmax(LEAST_SIGMA, SIGMA_SPACINGS * spacing);
  const int radius = (int)ceil(CUT_SIGMAS * sigma);
  ranking->radius_x = (int)smaller(radius, (ranking->width - 1) / 2);
  ranking->radius_y = (int)smaller(radius, (ranking->height - 1) / 2);
  double weights[LONGEST_SIDE / 2] = {0};
  for (int i = 0; i <= larger(ranking->radius_x, ranking->radius_y); i++)
    weights[i] = exact_exp(-0.5 * i * i / (sigma * sigma));
  int32_t *next = ranking->gaussian;
  for (int y = -ranking->radius_y; y <= ranking->radius_y; y++)
    for (int x = -ranking->radius_x; x <= ranking->radius_x; x++)
      *next++ = (int32_t)(PEAK * weights[abs(x)] * weights[abs(y)]);
}

static inline void add_run(int32_t *restrict to, const int32_t *restrict from, int count,
                           int sign) {
  for (int i = 0; i < count; i++)
    to[i] += sign > 0 ? from[i] : -from[i];
}

static inline void add_gaussian(const Ranking *ranking, int x, int y, int sign) {
  const int side = 2 * ranking->radius_x + 1;
  const int left = (int)modulo(x - ranking->radius_x, ranking->width);
  const int to_edge = (int)smaller(side, ranking->width - left);
  int row = (int)modulo(y - ranking->radius_y, ranking->height);
  for (int i = 0; i <= 2 * ranking->radius_y; i++, row = row + 1 < ranking->height ? row + 1 : 0) {
    int32_t *energies = ranking->energies + row * ranking->width;
    add_run(energies + left, ranking->gaussian + i * side, to_edge, sign);
    add_run(energies, ranking->gaussian + i * side + to_edge, side - to_edge, sign);
  }
}

// Computes every pixel's energy. Once most pixels are ranked, subtracting a Gaussian for each
// unranked pixel gives the same order as adding one for each ranked pixel, with less work.
static void find_energies(Ranking *ranking, bool most_are_ranked) {
  for (int y = 0; y < ranking->height; y++)
    for (int x = 0; x < ranking->width; x++)
      ranking->energies[y * ranking->width + x] =
          (ranking->values[y * ranking->stride + x] > 0 ? RANKED : EMPTY) +
          (int32_t)(random_bits(&ranking->random) % JITTER);
  for (int y = 0; y < ranking->height; y++)
    for (int x = 0; x < ranking->width; x++)
      if ((ranking->values[y * ranking->stride + x] > 0) != most_are_ranked)
        add_gaussian(ranking, x, y, most_are_ranked ? -1 : 1);
}

// ---- The heap ----

enum { SIDE_BITS = 16, SIDE_MASK = (1 << SIDE_BITS) - 1 };

// Returns the heap entry of the block that contains the pixel x, y.
static uint64_t block_key(const Ranking *ranking, int x, int y) {
  const int left = x - x % BLOCK, right = (int)smaller(left + BLOCK, ranking->width);
  const int top = y - y % BLOCK, bottom = (int)smaller(top + BLOCK, ranking->height);
  uint64_t least = UINT64_MAX;
  for (int row = top; row < bottom; row++)
    for (int column = left; column < right; column++) {
      const uint64_t energy = (uint64_t)ranking->energies[row * ranking->width + column];
      const uint64_t key = energy << 32 | (uint32_t)(row << SIDE_BITS | column);
      least = key < least ? key : least;
    }
  return least;
}

static void sift_down(const Ranking *ranking, int at, uint64_t key) {
  uint64_t *heap = ranking->heap;
  for (int child; (child = 2 * at + 1) < ranking->blocks; at = child) {
    child += child + 1 < ranking->blocks && heap[child + 1] < heap[child];
    if (heap[child] >= key)
      break;
    heap[at] = heap[child];
  }
  heap[at] = key;
}

static void build_heap(const Ranking *ranking) {
  int at = ranking->blocks;
  for (int y = 0; y < ranking->height; y += BLOCK)
    for (int x = 0; x < ranking->width; x += BLOCK)
      sift_down(ranking, --at, block_key(ranking, x, y));
}

static void fill_largest_void(const Ranking *ranking, float value) {
  for (bool filled = false; !filled;) {
    const uint64_t top = ranking->heap[0];
    const int x = (int)(top & SIDE_MASK), y = (int)(top >> SIDE_BITS & SIDE_MASK);
    int32_t *energy = &ranking->energies[y * ranking->width + x];
    filled = (uint64_t)*energy == top >> 32;
    if (filled) {
      ranking->values[y * ranking->stride + x] = value;
      *energy = RANKED;
      add_gaussian(ranking, x, y, 1);
    }
    sift_down(ranking, 0, block_key(ranking, x, y));
  }
}

// ---- The node ----

// Returns early if the result is no longer wanted.
static void rank_pixels(Ranking *ranking, const Workspace *space, int64_t slice, int worker) {
  const int pixels = ranking->width * ranking->height, half = pixels / 2;
  for (int y = 0; y < ranking->height; y++)
    memset(ranking->values + y * ranking->stride, 0, (size_t)ranking->width * sizeof(float));
  for (int rank = 0; rank < pixels;) {
    const int left = pixels - rank;
    const int end = rank < half ? (int)smaller(larger(2 * rank, FIRST_PHASE), half)
                                : pixels - (left > FIRST_PHASE ? left / 2 : 0);
    choose_gaussian(ranking, rank < half ? end : left);
    find_energies(ranking, rank >= half);
    build_heap(ranking);
    for (const int first = rank; rank < end; rank++) {
      const double share = (rank + 0.5) / pixels;
      if ((rank - first) % RANKS_BETWEEN_POLLS == 0 &&
          !progress_goes_on(&space->launch->progress, worker,
                            ((double)slice + share) / (double)space->slices))
        return;
      fill_largest_void(ranking, (float)share);
    }
  }
}

static bool rank_slice(void *context, int64_t slice, int worker, Error *error) {
  const Workspace *space = context;
  const HostPixels target = host_result(space, 0, slice);
  assert(target.pixels);
  const Size size = space->node->size;
  const size_t pixels = (size_t)(size.width * size.height);
  Random seeds = {((const Random *)space->node->params)->state + (uint64_t)slice};
  Ranking ranking = {(int)size.width,
                     (int)size.height,
                     target.pixels,
                     target.stride,
                     .blocks = (int)(divide_up(size.width, BLOCK) * divide_up(size.height, BLOCK)),
                     .random = {random_bits(&seeds)}};
  PixelMemory scratch = {0};
  if (!memory_reserve(&scratch,
                      (size_t)ranking.blocks * sizeof(uint64_t) + 2 * pixels * sizeof(int32_t),
                      error))
    return false;
  ranking.heap = (uint64_t *)scratch.data;
  ranking.energies = (int32_t *)(ranking.heap + ranking.blocks);
  ranking.gaussian = ranking.energies + pixels;
  rank_pixels(&ranking, space, slice, worker);
  memory_free(&scratch);
  return true;
}

static void rank_slices(Workspace *space) {
  host_run(space, rank_slice, space, space->slices);
}

const Node *add_blue_noise(Graph *graph, Random random, Error *error) {
  // The cost is understated, because this runs only on the CPU and must not make the engine start a
  // GPU.
  static const Kernel kernel = {.name = "blue",
                                .kind = NODE_GLOBAL,
                                .params_size = sizeof random,
                                .cost = 1,
                                .algorithm = rank_slices,
                                .needs = NEEDS_CPU};
  const Size size = graph->picture.size;
  if (larger(size.width, size.height) > LONGEST_SIDE) {
    (void)refuse(error,
                 "blue noise has at most %d pixels a side; write a smaller one, and read it with "
                 "-i FILE fit=repeat",
                 LONGEST_SIDE);
    return NULL;
  }
  if (size.width * size.height * graph->picture.slices > MOST_PIXELS) {
    (void)refuse(error, "blue noise has at most 2^26 pixels, over all its slices");
    return NULL;
  }
  return graph_add(graph, (Node){&kernel, &random, .cpu_scratch = 2 * sizeof(int32_t)});
}
