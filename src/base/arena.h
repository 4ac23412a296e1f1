// An allocator whose blocks are all freed at once, usually at the end of a job.
#pragma once

#include <stddef.h>

#include "base/error.h"

// A zeroed Arena is empty. It is not thread-safe.
typedef struct {
  struct ArenaBlock *last;
} Arena;

// Each returns memory that the arena owns, or NULL when out of memory. arena_alloc zeroes it.
void *arena_alloc(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_text(Arena *arena, const char *text, size_t length);
char *arena_string(Arena *arena, const char *text);
PRINTF_LIKE(2) char *arena_format(Arena *arena, const char *format, ...);

void arena_free(Arena *arena);
