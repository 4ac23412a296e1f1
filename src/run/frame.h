// A frame is an output's floats, kept in memory for a window.
#pragma once

#include "graph/graph.h"
#include "os/memory.h"

// A zeroed one is empty.
typedef struct {
  Rect region; // Of the output's plane, over all its sections.
  int64_t slices;
  int channels;
  bool premultiplied;
  int64_t spacing; // It keeps every Nth pixel of every Nth row, from the first.
  Size size;       // Of what it keeps of a slice.
  PixelMemory memory;
} Frame;

typedef struct {
  int64_t side;  // Of a slice.
  int64_t bytes; // Of all its slices. It keeps one pixel of each, however few these are.
} FrameLimits;

// Takes the least spacing that fits. The pixels are undefined until a run has filled them.
bool frame_allocate(Frame *frame, const Picture *picture, const Output *output, FrameLimits limits,
                    Error *error);
void frame_clear(Frame *frame);
void frame_free(Frame *frame);

// Of those that it keeps. Channels are interleaved.
static inline float *frame_pixel(const Frame *frame, int64_t x, int64_t y, int64_t slice) {
  return (float *)frame->memory.data +
         ((slice * frame->size.height + y) * frame->size.width + x) * frame->channels;
}

// Keeps its share of a row of pixels, which starts at that place of the output's plane. Threads may
// store different pixels at once.
void frame_store_row(Frame *frame, Rect row, int64_t slice, const float *pixels);
