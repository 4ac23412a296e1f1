// The parameters of one level of a reduction. C includes this file too.

STRUCT(Reduce) {
  int width, height; // The previous level's size.
  float scale; // For MOMENTS: a power of two that brings the values near 1, so that squares fit.
};
