// What a level of a reduction is told. C includes this too.

STRUCT(Reduce) {
  int width, height; // Of the level before.
  float scale; // For MOMENTS: a power of two that brings the values near 1, so that squares fit.
};
