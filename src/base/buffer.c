#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool buffer_reserve(Buffer *buffer, size_t capacity, Error *error) {
  if (capacity <= buffer->capacity)
    return true;
  uint8_t *data = realloc(buffer->data, capacity);
  if (!data)
    return fail(error, "out of memory: cannot allocate %zu bytes", capacity);
  buffer->data = data;
  buffer->capacity = capacity;
  return true;
}

// Makes room for `size` more bytes and a zero. Doubling makes appends take amortised constant time.
static bool make_room(Buffer *buffer, size_t size, Error *error) {
  const size_t needed = buffer->size + size + 1;
  if (needed <= buffer->capacity)
    return true;
  return buffer_reserve(buffer, needed + buffer->size, error);
}

bool buffer_append(Buffer *buffer, const void *data, size_t size, Error *error) {
  if (!make_room(buffer, size, error))
    return false;
  if (size)
    memcpy(buffer->data + buffer->size, data, size);
  buffer->size += size;
  buffer->data[buffer->size] = 0;
  return true;
}

void text_add(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  Buffer *buffer = &text->buffer;
  if (text->failed || !make_room(buffer, length, &(Error){0})) {
    text->failed = true;
    return;
  }
  va_start(arguments, format);
  vsnprintf((char *)buffer->data + buffer->size, length + 1, format, arguments);
  va_end(arguments);
  buffer->size += length;
}

void buffer_free(Buffer *buffer) {
  free(buffer->data);
  *buffer = (Buffer){0};
}
