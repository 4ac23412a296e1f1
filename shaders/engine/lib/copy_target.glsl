// The parameters of copy_into.comp. C includes this file too.

STRUCT(CopyTarget) {
  int left, top; // The place in the target.
};
