#ifndef REPEAT_GLSL
#define REPEAT_GLSL

STRUCT(Repeat) {
  int first_x, first_y; // Where the rectangle starts in the source.
  int width, height;    // The period.
};

#endif
