// The parameters of the block kernels. C includes this file too.
#ifndef FILES_PARAMS_GLSL
#define FILES_PARAMS_GLSL

STRUCT(Blocks) {
  int channels;
  int width, height;  // A file's size in pixels.
  int flip;           // If set, the file's rows and blocks start at the bottom.
  int last_x, last_y; // The last pixel of the sources' rectangle.
  int rows_above;     // The number of rows by which the first blocks start above that rectangle.
};

// The flags that files/faults.glsl writes.
#define FAULT_NOT_FINITE 1u
#define FAULT_NEGATIVE 2u
#define FAULT_SOFT_ALPHA 4u
#define FAULT_ABOVE_ONE 8u
#define FAULT_ABOVE_HALVES 16u

#define LARGEST_HALF 65504.0f

#endif
