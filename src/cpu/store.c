#include "cpu/store.h"

#include <stdlib.h>

#include "base/rect.h"

enum {
  LINE_FLOATS = 16,
  CACHED_BYTES = 2 << 20, // A block larger than this is in nobody's cache, so anyone may reuse it.
};

// The first spare block that is large enough; else one to enlarge, so that small ones don't pile
// up.
static Block *take_spare(Store *store, size_t bytes, int worker) {
  Block **choice = NULL;
  lock_acquire(&store->lock);
  for (Block **link = &store->spare; *link; link = &(*link)->next) {
    if ((*link)->worker != worker && (*link)->buffer.capacity <= CACHED_BYTES)
      continue;
    choice = link;
    if ((*link)->buffer.capacity >= bytes)
      break;
  }
  Block *block = choice ? *choice : NULL;
  if (block)
    *choice = block->next;
  lock_release(&store->lock);
  return block;
}

Block *store_take(Store *store, int64_t width, int64_t height, int worker, Error *error) {
  // An odd count of cache lines spreads a column over all the cache's sets.
  const int64_t stride = (divide_up(width, LINE_FLOATS) | 1) * LINE_FLOATS;
  const size_t bytes = (size_t)(stride * height + LINE_FLOATS) * sizeof(float);
  Block *block = take_spare(store, bytes, worker);
  if (!block)
    block = calloc(1, sizeof *block);
  if (!block) {
    (void)fail_memory(error);
    return NULL;
  }
  block->stride = stride;
  block->worker = worker;
  if (memory_reserve(&block->buffer, bytes, error))
    return block;
  free(block);
  return NULL;
}

void store_give_back(Store *store, Block *block) {
  lock_acquire(&store->lock);
  block->next = store->spare;
  store->spare = block;
  lock_release(&store->lock);
}

void store_free(Store *store) {
  while (store->spare) {
    Block *block = store->spare;
    store->spare = block->next;
    memory_free(&block->buffer);
    free(block);
  }
}
