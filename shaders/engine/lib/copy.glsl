// The parameters of copy.comp. C includes this file too.

STRUCT(Copy) {
  int left, top; // The place in the target.
};
