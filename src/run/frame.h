// A frame is an output's floats, kept in memory for a window.
#pragma once

#include "graph/graph.h"
#include "os/memory.h"

// A zeroed Frame is empty.
typedef struct {
  Rect region; // The output's region, over all its sections.
  int64_t slices;
  int channels;
  bool premultiplied;
  int64_t spacing; // The frame stores every Nth pixel of every Nth row, from the first.
  Size size;       // Of one stored slice.
  PixelMemory memory;
} Frame;

typedef struct {
  int64_t side;  // Of a slice.
  int64_t bytes; // Of all slices. A frame stores at least one pixel of each, even over this limit.
} FrameLimits;

// Uses the smallest spacing that fits. The pixels are undefined until a run has filled them.
bool frame_allocate(Frame *frame, const Picture *picture, const Output *output, FrameLimits limits,
                    Error *error);
void frame_clear(Frame *frame);
void frame_free(Frame *frame);

// x and y count stored pixels. Channels are interleaved.
static inline float *frame_pixel(const Frame *frame, int64_t x, int64_t y, int64_t slice) {
  return (float *)frame->memory.data +
         ((slice * frame->size.height + y) * frame->size.width + x) * frame->channels;
}

// Stores the pixels of a row that fall on the frame's spacing. `row` is in the output's
// coordinates. Threads may store different pixels at the same time.
void frame_store_row(Frame *frame, Rect row, int64_t slice, const float *pixels);
