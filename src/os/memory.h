// Memory for pixels: aligned for any vector instruction, and in huge pages when it is large.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

enum { CACHE_LINE = 64 };

// A zeroed PixelMemory is empty.
typedef struct {
  uint8_t *data;
  size_t capacity;
} PixelMemory;

// Ensures a capacity of at least `bytes`. The earlier content may be lost.
bool memory_reserve(PixelMemory *memory, size_t bytes, Error *error);
void memory_free(PixelMemory *memory);

// For a large allocation from malloc that has not been written yet. It is only advice.
void memory_prefer_huge_pages(void *data, size_t bytes);

// The machine's memory in bytes, or the lower limit set by a container or a job scheduler, which
// kills a process that exceeds it. `root` is a prefix for /proc and /sys, for tests.
int64_t memory_allowed(const char *root);
