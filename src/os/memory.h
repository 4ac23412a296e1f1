// Memory for pixels: aligned for any vector instruction, and in huge pages when it is large.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum { CACHE_LINE = 64 };

// A zeroed one is empty.
typedef struct {
  uint8_t *data;
  size_t capacity;
} PixelMemory;

// Makes room for that many bytes. The content is undefined afterwards.
bool memory_reserve(PixelMemory *memory, size_t bytes, Error *error);
void memory_free(PixelMemory *memory);

// The bytes of memory that the machine has, or that a container or a job scheduler leaves to this
// process, which is killed without a word if it takes more. `root` stands before /proc and /sys.
int64_t memory_allowed(const char *root);
