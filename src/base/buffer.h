// A run of bytes that grows and is reused.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

// A zeroed buffer is empty and ready.
typedef struct {
  uint8_t *data;
  size_t size, capacity;
} Buffer;

// Makes room for `capacity` bytes in all, keeping the first `size`.
bool buffer_reserve(Buffer *buffer, size_t capacity, Error *error);

// Appends, and keeps a zero byte past the end, so that text is a C string.
bool buffer_append(Buffer *buffer, const void *data, size_t size, Error *error);

void buffer_free(Buffer *buffer);

// Text of any length, built in many small steps and checked once at the end. A zeroed one is empty;
// free its buffer afterwards.
typedef struct {
  Buffer buffer;
  bool failed; // Memory ran out, and nothing more is added.
} Text;

PRINTF_LIKE(2) void text_add(Text *text, const char *format, ...);

static inline const char *text_string(const Text *text) {
  return text->buffer.data ? (const char *)text->buffer.data : "";
}
