// The parameters of select.glsl, which C includes too.

STRUCT(Select) {
  int channels; // How many channels of two sources to compare. If 0, source 0 is a mask.
};
