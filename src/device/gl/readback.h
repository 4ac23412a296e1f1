// glReadPixels into pixel buffers, which returns at once and lets encoders read the result in
// place.
#pragma once

#include "device/gl/texture.h"

// A zeroed one is empty.
typedef struct Readback {
  struct Readback *next; // Among the buffers that the context owns.
  unsigned buffer;
  size_t capacity;
  void *mapped, *fence;
  bool persistent;
} Readback;

// Makes the buffer ready for reads of up to `bytes` in all. Its earlier pixels become invalid.
bool gl_begin_readback(Gl *gl, Readback *readback, size_t bytes, Error *error);

// Queues a copy of a texture's rectangle to `offset`, with rows `row_texels` apart.
void gl_read(Readback *readback, Texture *texture, Rect rect, size_t offset, int64_t row_texels);

void gl_end_readback(Gl *gl, Readback *readback);

// Waits for the reads. Any thread may use the pixels, until the next gl_begin_readback.
const uint8_t *gl_await_readback(Gl *gl, Readback *readback, Error *error);

void gl_free_readback(Readback *readback);
