// What the kernels of blocks share with the host.
#ifndef BLOCKS_PARAMS_GLSL
#define BLOCKS_PARAMS_GLSL

STRUCT(Blocks) {
  int channels;
  int width, height;  // Of a file, in pixels.
  int flip;           // It starts at the bottom, and so do its blocks.
  int last_x, last_y; // Of the sources' rectangle.
  int rows_above;     // How far above that the first blocks start.
};

// The bits of a sample of blocks/faults.glsl.
#define FAULT_NOT_FINITE 1u
#define FAULT_OUT_OF_RANGE 2u
#define FAULT_SOFT_ALPHA 4u

#endif
