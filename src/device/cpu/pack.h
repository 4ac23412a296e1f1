// Interleaves its sources, which are channels, into the samples of a file.
#pragma once

#include "device/cpu/work.h"

typedef struct {
  int channels; // 1, 3 or 4.
  int depth;    // 8, 16 or 32; it is the type of the target.
} Pack;
