#include "device/cpu/store.h"

#include <stdlib.h>

enum {
  CACHED_BYTES = 2 << 20, // A larger block fits no core's cache, so any worker may reuse it,
  MAX_WASTE = 8,          // unless it is more than this many times the size needed.
};

static bool may_reuse(const Block *block, size_t bytes, int worker) {
  if (block->memory.capacity <= CACHED_BYTES)
    return block->worker == worker;
  return block->memory.capacity <= MAX_WASTE * bytes;
}

// Returns the first spare block that is large enough. Failing that, it returns a smaller one to be
// enlarged, so that small blocks do not pile up, or else NULL.
static Block *take_spare(Store *store, size_t bytes, int worker) {
  Block **choice = NULL;
  for (Block **link = &store->spare; *link; link = &(*link)->next) {
    if (!may_reuse(*link, bytes, worker))
      continue;
    choice = link;
    if ((*link)->memory.capacity >= bytes)
      break;
  }
  if (!choice)
    return NULL;
  Block *block = *choice;
  *choice = block->next;
  return block;
}

static void free_spares(Store *store, int64_t max_bytes) {
  while (store->spare && store->bytes > max_bytes) {
    Block *block = store->spare;
    store->spare = block->next;
    store->bytes -= (int64_t)block->memory.capacity;
    memory_free(&block->memory);
    free(block);
  }
}

// The lock is held. Allocating is quick, since no page is touched.
static bool enlarge(Store *store, Block *block, size_t bytes, Error *error) {
  if (block->memory.capacity >= bytes)
    return true;
  store->bytes -= (int64_t)block->memory.capacity;
  free_spares(store, store->budget - (int64_t)bytes);
  if (!memory_reserve(&block->memory, bytes, error))
    return false;
  store->bytes += (int64_t)bytes;
  return true;
}

Block *store_take(Store *store, int64_t stride, int64_t height, int worker, Error *error) {
  const size_t bytes = (size_t)(stride * height + VECTOR_FLOATS) * sizeof(float);
  lock_acquire(&store->lock);
  Block *block = take_spare(store, bytes, worker);
  if (!block)
    block = calloc(1, sizeof *block);
  const bool ready = block ? enlarge(store, block, bytes, error) : fail_memory(error);
  lock_release(&store->lock);
  if (!ready) {
    free(block);
    return NULL;
  }
  block->pixels = block->memory.data;
  block->stride = stride;
  block->worker = worker;
  return block;
}

void store_give_back(Store *store, Block *block) {
  lock_acquire(&store->lock);
  block->next = store->spare;
  store->spare = block;
  lock_release(&store->lock);
}

void store_free(Store *store) {
  free_spares(store, -1);
}
