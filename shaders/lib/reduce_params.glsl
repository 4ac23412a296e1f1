// What a level of a reduction is told. C includes this too.

STRUCT(Reduce) {
  int width, height; // Of the level before.
};
