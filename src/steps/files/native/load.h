// The parameters of the kernel that converts a channel of a raster to floats. The kernel has no
// GLSL version: with OpenGL it runs on the CPU, and its result is uploaded.
#pragma once

#include "base/rect.h"
#include "device/cpu/work.h"

// Nodes are compared byte by byte, so this struct must have no padding.
typedef struct {
  const void *samples; // The sample at index `first` of the current slice.
  int64_t row_samples; // Samples from one row to the next; negative if the file is flipped.
  Size size;           // The part of the file that is used. It repeats to fill the period.
  Size period;         // Outside this size, the image repeats if `wraps`, and otherwise clamps.
  int64_t first;       // The index within a slice of the channel's top-left sample in that part.
  int pixel_samples, depth;
  int wraps;
  // Three 8-bit channels are loaded as one integer, which a float holds exactly. That takes one
  // pass over the samples rather than three, and a third of the upload to a GPU.
  int packs;
  int64_t x, y; // The origin of the rectangle to compute.
} Load;
