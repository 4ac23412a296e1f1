// The parameters of extend.glsl, which C includes too.

STRUCT(Extend) {
  int first_x, first_y; // Where the rectangle starts in the source.
  int width, height;    // What the source holds; its period if it wraps.
  int wraps;
};
