// The parameters of select.glsl, which C includes too.

STRUCT(Select) {
  int channels; // Pick pixels where that many channels of two sources differ; if 0, pick a mask's.
};
