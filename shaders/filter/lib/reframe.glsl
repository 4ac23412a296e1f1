// The parameters of reframe.glsl, which C includes too.
#ifndef REFRAME_GLSL
#define REFRAME_GLSL

// Pixel i of each period of the result is pixel i + shift of that period of the source, or else the
// nearest that it has.
STRUCT(Framing) {
  int start; // Of the rectangle, within its period.
  int period, source_period, shift;
};

STRUCT(Reframe) {
  Framing across, down;
};

FORMULA int within_frame(Framing frame, int at) {
  int shifted = at + frame.shift;
  return shifted < 0 ? 0 : shifted < frame.source_period ? shifted : frame.source_period - 1;
}

// For a pixel of the rectangle, counted from the pixel that the rectangle's first one reads.
FORMULA int framed_pixel(Framing frame, int offset) {
  int periods = (frame.start + offset) / frame.period;
  return periods * frame.source_period + within_frame(frame, frame.start + offset - periods * frame.period) - within_frame(frame, frame.start);
}

#endif
