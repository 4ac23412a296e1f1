// The parameters of the labelling's compute shaders. C includes this file too.

#define LABEL_THREADS 64
#define STRIP_ROWS 32 // A thread takes a strip of one column, with a bit for each pixel.
#define STRIP_RUNS 16 // The most runs of marked pixels in a strip.

STRUCT(LabelPass) {
  int width, height, wraps;
  uint key;
  int result; // The one to paint.
};
