// The parameters of extend.glsl, which C includes too.

STRUCT(Extend) {
  int first_x, first_y; // Where the rectangle starts in the source.
  int width, height;    // The source's size, which is its period if it wraps.
  int wraps;
};
