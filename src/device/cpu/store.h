// The CPU's buffers, reused from tile to tile. All functions are thread-safe.
#pragma once

#include "base/rect.h"
#include "os/memory.h"
#include "os/thread.h"

enum { VECTOR_FLOATS = 16 }; // The floats in the widest vector.

// Rows of samples. A block from the store holds floats, and is padded so that a kernel may read one
// vector past its last sample.
typedef struct Block {
  uint8_t *pixels;
  ptrdiff_t stride; // In samples.

  // A map has a margin around its pixels, and does not come from the store.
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
  int64_t bytes;  // The total of all blocks, taken or spare.
  int64_t budget; // Spare blocks are freed to stay within this.
} Store;

#define EMPTY_STORE ((Store){.lock = NEW_LOCK})

// The caller owns the block until store_give_back. Returns NULL on failure.
Block *store_take(Store *store, int64_t stride, int64_t height, int worker, Error *error);
void store_give_back(Store *store, Block *block);
void store_free(Store *store);
