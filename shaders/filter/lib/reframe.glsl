// The parameters of reframe.glsl, which C includes too.
#ifndef REFRAME_GLSL
#define REFRAME_GLSL

// Within each period, result pixel i is source pixel i + shift, clamped to that period of the source.
STRUCT(Framing) {
  int start; // The rectangle's first pixel, within its period.
  int period, source_period, shift;
};

STRUCT(Reframe) {
  Framing across, down;
};

FORMULA int within_frame(Framing frame, int at) {
  int shifted = at + frame.shift;
  return shifted < 0 ? 0 : shifted < frame.source_period ? shifted : frame.source_period - 1;
}

// Maps an offset in the result's rectangle to an offset in the source's rectangle.
FORMULA int framed_pixel(Framing frame, int offset) {
  int periods = (frame.start + offset) / frame.period;
  return periods * frame.source_period + within_frame(frame, frame.start + offset - periods * frame.period) - within_frame(frame, frame.start);
}

#endif
