// Arrays of bytes and text.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

// A borrowed range of bytes.
typedef struct {
  const uint8_t *data;
  size_t size;
} Content;

// A growable array of bytes. A zeroed Buffer is empty and ready.
typedef struct {
  uint8_t *data;
  size_t size, capacity;
} Buffer;

// Ensures room for `capacity` bytes in total, and keeps the content.
bool buffer_reserve(Buffer *buffer, size_t capacity, Error *error);

// Appends, and keeps a zero byte past the end, so that text is a C string.
bool buffer_append(Buffer *buffer, const void *data, size_t size, Error *error);

void buffer_free(Buffer *buffer);

// A string builder. Check `failed` once at the end, and free `buffer`. A zeroed Text is empty.
typedef struct {
  Buffer buffer;
  bool failed; // Memory ran out, and nothing more is added.
} Text;

PRINTF_LIKE(2) void text_add(Text *text, const char *format, ...);

static inline const char *text_string(const Text *text) {
  return text->buffer.data ? (const char *)text->buffer.data : "";
}
