// The system clears every page that it hands out, which can cost more than the kernel that fills
// it. So blocks are reused, and a spare block is freed only to make room for one of another size.
#include "device/cpu/store.h"

#include <math.h>
#include <stdlib.h>

enum {
  CACHED_BYTES = 2 << 20, // A larger block fits no core's cache, so any worker may reuse it,
  MAX_WASTE = 8,          // unless it is more than this many times the size needed.
};

static bool is_large(const Block *block) {
  return block->memory.capacity > CACHED_BYTES;
}

// Large sizes are rounded up by at most 3%, so that a picture and a map of it, which has a margin,
// can use each other's blocks.
static size_t round_size(size_t bytes) {
  return bytes <= CACHED_BYTES
             ? bytes
             : (size_t)round_up((int64_t)bytes, INT64_C(1) << (ilogb((double)bytes) - 5));
}

// Returns the smallest spare that can serve, or NULL. Among the worker's small blocks it takes the
// first that is large enough, which is the warmest; or else one to enlarge, so that they do not
// pile up.
static Block **find_spare(Store *store, size_t bytes, int worker) {
  Block **large = NULL, **too_small = NULL;
  for (Block **link = &store->spare; *link; link = &(*link)->next) {
    const size_t capacity = (*link)->memory.capacity;
    if (!is_large(*link) && (*link)->worker == worker) {
      if (capacity >= bytes)
        return link;
      too_small = link;
    } else if (is_large(*link) && capacity >= bytes && capacity <= MAX_WASTE * bytes &&
               (!large || capacity < (*large)->memory.capacity)) {
      large = link;
    }
  }
  return large ? large : too_small;
}

static void free_spare(Store *store, Block **link) {
  Block *block = *link;
  *link = block->next;
  store->bytes -= (int64_t)block->memory.capacity;
  memory_free(&block->memory);
  free(block);
}

// Large spares make way for new memory, so that the total stays near the most that is in use at
// once. Small spares do so only to meet the budget.
static void make_room(Store *store, int64_t bytes) {
  const int64_t budget = store->budget - bytes, level = smaller(store->most_bytes - bytes, budget);
  for (Block **link = &store->spare; *link;)
    if (store->bytes > (is_large(*link) ? level : budget))
      free_spare(store, link);
    else
      link = &(*link)->next;
}

// The lock is held. Allocating is quick, since no page is touched.
static bool enlarge(Store *store, Block *block, size_t bytes, Error *error) {
  if (block->memory.capacity >= bytes)
    return true;
  store->bytes -= (int64_t)block->memory.capacity;
  make_room(store, (int64_t)bytes);
  if (!memory_reserve(&block->memory, bytes, error))
    return false;
  store->bytes += (int64_t)bytes;
  store->most_bytes = larger(store->most_bytes, store->bytes);
  return true;
}

Block *store_take(Store *store, size_t bytes, int worker, Error *error) {
  bytes = round_size(bytes + VECTOR_FLOATS * sizeof(float));
  lock_acquire(&store->lock);
  Block **link = find_spare(store, bytes, worker), *block = link ? *link : calloc(1, sizeof *block);
  if (link)
    *link = block->next;
  const bool ready = block ? enlarge(store, block, bytes, error) : fail_memory(error);
  lock_release(&store->lock);
  if (!ready) {
    free(block);
    return NULL;
  }
  *block = (Block){block->memory.data, .memory = block->memory, .worker = worker};
  return block;
}

void store_give_back(Store *store, Block *block) {
  if (!block)
    return;
  lock_acquire(&store->lock);
  block->next = store->spare;
  store->spare = block;
  lock_release(&store->lock);
}

void store_free(Store *store) {
  while (store->spare)
    free_spare(store, &store->spare);
}
