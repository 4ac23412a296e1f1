// Sorts a picture's values, or ranks them, with the radix sort of sort.c.
#include <assert.h>

#include "device/cpu/sort.h"
#include "graph/atlas.h"

#include "device/cpu/glsl.h"

#include "tone/lib/order.glsl"

enum { PART = 1 << 18, PREFETCHED = 24 };

typedef struct {
  const Node *node;
  const Block *input, *target;
  int64_t count;
  uint32_t *keys;
  uint32_t *places; // For ranks: where each key's pixel lies in the target.
} Ordering;

// Returns where a run of pixels lies in the atlas. The run starts at pixel number `index`, and
// stops at the end of that row or at `end`.
static Rect run_of_pixels(const Node *node, int64_t index, int64_t end) {
  const Size size = node->size;
  const int64_t x = index % size.width, row = index / size.width;
  const Rect cell = atlas_cell(size, node->reads.count, row / size.height);
  return (Rect){cell.x + x, cell.y + row % size.height, smaller(size.width - x, end - index), 1};
}

static bool make_keys(void *context, int64_t part, int worker, Error *error) {
  (void)worker;
  (void)error;
  const Ordering *ordering = context;
  const int64_t end = smaller((part + 1) * PART, ordering->count);
  for (int64_t first = part * PART; first < end;) {
    const Rect run = run_of_pixels(ordering->node, first, end);
    const float *values = block_at(ordering->input, run.x, run.y);
    const int64_t place = run.y * ordering->target->stride + run.x;
    assert(place + run.width <= UINT32_MAX);
    uint32_t *keys = ordering->keys + first;
    for (int64_t i = 0; i < run.width; i++)
      keys[i] = float_key(values[i]);
    for (int64_t i = 0; ordering->places && i < run.width; i++)
      ordering->places[first + i] = (uint32_t)(place + i);
    first += run.width;
  }
  return true;
}

static bool store_values(void *context, int64_t part, int worker, Error *error) {
  (void)worker;
  (void)error;
  const Ordering *ordering = context;
  const int64_t end = smaller((part + 1) * PART, ordering->count);
  for (int64_t first = part * PART; first < end;) {
    const Rect run = run_of_pixels(ordering->node, first, end);
    float *values = block_at(ordering->target, run.x, run.y);
    for (int64_t i = 0; i < run.width; i++)
      values[i] = key_float(ordering->keys[first + i]);
    first += run.width;
  }
  return true;
}

// A run of equal keys belongs to the part that it starts in.
static bool store_ranks(void *context, int64_t part, int worker, Error *error) {
  (void)worker;
  (void)error;
  const Ordering *ordering = context;
  float *ranks = block_at(ordering->target, 0, 0);
  const uint32_t *keys = ordering->keys, *places = ordering->places;
  const int64_t count = ordering->count, end = smaller((part + 1) * PART, count);
  const double share = rank_share(count);
  int64_t first = part * PART;
  while (first > 0 && first < end && keys[first] == keys[first - 1])
    first++;
  while (first < end) {
    int64_t last = first;
    while (last + 1 < count && keys[last + 1] == keys[first])
      last++;
    const float rank = mean_rank((uint)first, (uint)last, upper_word(share), lower_word(share));
    for (; first <= last; first++) {
      __builtin_prefetch(&ranks[places[smaller(first + PREFETCHED, count - 1)]], 1);
      ranks[places[first]] = rank;
    }
  }
  return true;
}

// Between making the keys and storing the result, the target and the input are unused, so they
// serve as the sort's scratch memory.
static bool sort_and_store(const Device *device, Ordering *ordering, bool *has_nan, Error *error) {
  const SortArrays arrays = {
      {ordering->keys, (uint32_t *)ordering->target->pixels},
      {ordering->places, ordering->places ? (uint32_t *)ordering->input->pixels : NULL},
      ordering->count};
  Task task = {
      .function = make_keys, .context = ordering, .count = divide_up(ordering->count, PART)};
  if (!pool_run(device->pool, &task, device->worker, error) ||
      !radix_sort(device->pool, device->worker, arrays, error))
    return false;
  *has_nan = ordering->keys[ordering->count - 1] == NAN_KEY;
  task.function = ordering->places ? store_ranks : store_values;
  return *has_nan || pool_run(device->pool, &task, device->worker, error);
}

bool cpu_sort(const Device *device, const Launch *launch, bool ranks, bool *has_nan, Error *error) {
  const Node *node = launch->stage->node;
  const int64_t count = node->size.width * node->size.height * node->reads.count;
  const size_t bytes = (size_t)count * sizeof(uint32_t);
  Block *keys = store_take(device->context, bytes, device->worker, error);
  Block *places = keys && ranks ? store_take(device->context, bytes, device->worker, error) : NULL;
  bool sorted = keys && (places || !ranks);
  if (sorted) {
    Ordering ordering = {
        node,  launch->inputs[0].buffer, launch->outputs[0],
        count, (uint32_t *)keys->pixels, places ? (uint32_t *)places->pixels : NULL};
    sorted = sort_and_store(device, &ordering, has_nan, error);
  }
  store_give_back(device->context, keys);
  store_give_back(device->context, places);
  return sorted;
}
