// The CPU's buffers, which tiles, maps and bands share and reuse. All functions are thread-safe.
#pragma once

#include "base/rect.h"
#include "os/memory.h"
#include "os/thread.h"

enum { VECTOR_FLOATS = 16 }; // The floats in the widest vector.

// Rows of samples. A block from the store is padded so that a kernel may read one
// vector past its last sample.
typedef struct Block {
  uint8_t *pixels;
  ptrdiff_t stride; // In samples.

  // A map has a margin around its pixels.
  Size size, margin;
  Size filled;      // How much of the margin is up to date,
  int filled_wraps; // and for which wrapping axes.

  // Private to the store.
  struct Block *next;
  PixelMemory memory;
  int worker; // The last worker to take the block, whose cache probably holds it.
} Block;

static inline float *block_at(const Block *block, int64_t x, int64_t y) {
  return (float *)block->pixels + y * block->stride + x;
}

typedef struct {
  Lock lock;
  Block *spare;
  int64_t bytes;      // The total of all blocks, taken or spare.
  int64_t most_bytes; // The largest that the total has been.
  int64_t budget;     // Spare blocks are freed to stay within this.
} Store;

#define EMPTY_STORE ((Store){.lock = NEW_LOCK})

// The caller owns the block until store_give_back. Only its `pixels` are set. Returns NULL on
// failure.
Block *store_take(Store *store, size_t bytes, int worker, Error *error);
void store_give_back(Store *store, Block *block); // NULL is allowed.
void store_free(Store *store);
