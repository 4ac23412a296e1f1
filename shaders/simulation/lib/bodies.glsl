// The parameters of gravity's kernels, and the shapes of their work. C includes this too.
#ifndef BODIES_GLSL
#define BODIES_GLSL

#define BODY_ROW 256 // Bodies in a row of their texture.
#define FORCE_ROWS 2 // Rows of bodies that a work group finds forces on.
#define FORCE_FOLD 8

STRUCT(Gravity) {
  int count, rows;
  int block_rows; // The rows of bodies whose pull goes into one partial force.
  int blocks;     // Partial forces on each body, in the texture that is read.
  float dt, softening_squared;
};

#endif
