#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

bool buffer_reserve(Buffer *buffer, size_t capacity, Error *error) {
  if (capacity <= buffer->capacity)
    return true;
  const bool huge = capacity >= HUGE_PAGE;
  void *data = NULL;
  if (posix_memalign(&data, huge ? HUGE_PAGE : CACHE_LINE, capacity) != 0)
    return fail(error, "out of memory: cannot allocate %zu bytes", capacity);
#ifdef MADV_HUGEPAGE
  // Faulting a large image in 4 kB at a time costs more than computing it.
  if (huge)
    madvise(data, capacity, MADV_HUGEPAGE);
#endif
  if (buffer->size)
    memcpy(data, buffer->data, buffer->size);
  free(buffer->data);
  buffer->data = data;
  buffer->capacity = capacity;
  return true;
}

bool buffer_append(Buffer *buffer, const void *data, size_t size, Error *error) {
  const size_t needed = buffer->size + size + 1;
  if (needed > buffer->capacity && !buffer_reserve(buffer, needed + buffer->size, error))
    return false;
  if (size)
    memcpy(buffer->data + buffer->size, data, size);
  buffer->size += size;
  buffer->data[buffer->size] = 0;
  return true;
}

void buffer_free(Buffer *buffer) {
  free(buffer->data);
  *buffer = (Buffer){0};
}
