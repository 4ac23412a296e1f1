// What the simulations' kernels are told, and the shapes of their work. C includes this too.
#ifndef SIM_PARAMS_GLSL
#define SIM_PARAMS_GLSL

STRUCT(Flow) {
  float dt, stride; // The stride is the cells that a speed of 1 covers in a step.
  float vorticity, lid;
  float inertia; // The square of a cell's width, over viscosity times dt.
  float swirl;   // Scales the differences of a potential into speeds.
  int wraps;
};

#define SUM_FOLD 8     // Texels a side that a fragment sums.
#define SUM_GROUP 16   // Threads a side of a work group that sums.
#define SHARED_SIDE 64 // Of the largest grid that one work group solves.

// The size of the grid that a kernel reads, where that is not the one that it writes.
STRUCT(Finer) {
  int width, height;
};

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
