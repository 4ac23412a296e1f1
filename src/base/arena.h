// Memory that lives as long as a job and is freed with it.
#pragma once

#include <stddef.h>

#include "base/error.h"

// A zeroed arena is empty and ready. Use one from a single thread.
typedef struct {
  struct ArenaBlock *last;
} Arena;

// Each returns zeroed memory that the arena owns, or NULL when there is none.
void *arena_alloc(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_text(Arena *arena, const char *text, size_t length);
char *arena_string(Arena *arena, const char *text);
PRINTF_LIKE(2) char *arena_format(Arena *arena, const char *format, ...);

void arena_free(Arena *arena);
