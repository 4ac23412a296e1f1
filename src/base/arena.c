#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct ArenaBlock {
  struct ArenaBlock *previous;
  max_align_t data[];
};

void *arena_alloc(Arena *arena, size_t count, size_t size) {
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, size, &bytes) ||
      __builtin_add_overflow(bytes, sizeof(struct ArenaBlock), &bytes))
    return NULL;
  struct ArenaBlock *block = calloc(1, bytes);
  if (!block)
    return NULL;
  block->previous = arena->last;
  arena->last = block;
  return block->data;
}

void *arena_copy(Arena *arena, const void *data, size_t size) {
  void *copy = arena_alloc(arena, 1, size);
  return copy && size ? memcpy(copy, data, size) : copy;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
  char *copy = arena_alloc(arena, 1, length + 1);
  return copy ? memcpy(copy, text, length) : NULL;
}

char *arena_string(Arena *arena, const char *text) {
  return arena_text(arena, text, strlen(text));
}

char *arena_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = arena_alloc(arena, size, 1);
  if (!text)
    return NULL;
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

void arena_free(Arena *arena) {
  while (arena->last) {
    struct ArenaBlock *previous = arena->last->previous;
    free(arena->last);
    arena->last = previous;
  }
}
