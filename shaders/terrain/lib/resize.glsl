// For kernels that read maps of another size.
#ifndef RESIZE_GLSL
#define RESIZE_GLSL

#include "lib/map_kernel.glsl"

STRUCT(Resize) {
  int width, height;      // Of the sources.
  float ratio_x, ratio_y; // Their pixels for each new one.
  int wraps;
  uint key;
  float warp; // How far an enlarged pixel may stray, from end to end, in pixels of the source.
};

#endif
