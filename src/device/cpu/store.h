// The CPU's buffers, reused from tile to tile. Any thread may call.
#pragma once

#include "base/rect.h"
#include "os/memory.h"
#include "os/thread.h"

enum { VECTOR_FLOATS = 16 }; // In the widest vector.

// Rows of samples. Those of a block from the store are floats, and one vector may be read past the
// last.
typedef struct Block {
  uint8_t *pixels;
  ptrdiff_t stride; // In samples.

  // A map has a margin around its pixels, and does not come from the store.
  Size size, margin;
  Size filled;      // How much of the margin is up to date,
  int filled_wraps; // and for which wrapping axes.

  // The store's own.
  struct Block *next;
  PixelMemory memory;
  int worker; // Whose cache it is likely to be in.
} Block;

static inline float *block_at(const Block *block, int64_t x, int64_t y) {
  return (float *)block->pixels + y * block->stride + x;
}

typedef struct {
  Lock lock;
  Block *spare;
  int64_t bytes;  // Of all its blocks, taken or spare.
  int64_t budget; // Spare blocks are freed to stay within this.
} Store;

#define EMPTY_STORE ((Store){.lock = NEW_LOCK})

// The block is the caller's until it is given back. NULL on failure.
Block *store_take(Store *store, int64_t stride, int64_t height, int worker, Error *error);
void store_give_back(Store *store, Block *block);
void store_free(Store *store);
