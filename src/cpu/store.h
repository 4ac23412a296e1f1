// Memory for planes, reused from tile to tile. Any thread may call.
#pragma once

#include "os/memory.h"
#include "os/thread.h"

// Floats whose rows start on cache lines. Each row has room for whole vectors, and one vector may
// be read past the last.
typedef struct Block {
  struct Block *next;
  PixelMemory buffer;
  ptrdiff_t stride; // In floats.
  int worker;       // Whose cache it is likely to be in.
} Block;

typedef struct {
  Lock lock;
  Block *spare;
} Store;

#define EMPTY_STORE ((Store){.lock = NEW_LOCK})

// The block is the caller's until it is given back. NULL on failure.
Block *store_take(Store *store, int64_t width, int64_t height, int worker, Error *error);
void store_give_back(Store *store, Block *block);
void store_free(Store *store);
