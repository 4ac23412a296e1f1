// The native version of shaders/filter/reframe.glsl. It copies whole runs of pixels.
#include "base/rect.h"
#include "device/cpu/glsl.h"

#include "filter/lib/reframe.glsl"

static void reframe_row(float *to, const float *from, int width, Framing frame) {
  for (int x = 0, count = 0; x < width; x += count) {
    const int at = (frame.start + x) % frame.period, shifted = at + frame.shift;
    const bool is_inside = shifted >= 0 && shifted < frame.source_period;
    const int run = shifted < 0 ? -shifted
                    : is_inside ? frame.source_period - shifted
                                : frame.period;
    const float *first = from + framed_pixel(frame, x);
    count = (int)smaller(smaller(run, frame.period - at), width - x);
    if (is_inside)
      memcpy(to + x, first, (size_t)count * sizeof(float));
    else
      for (int i = 0; i < count; i++)
        to[x + i] = *first;
  }
}

NATIVE_KERNEL(reframe) {
  const Reframe *p = work->params;
  const Source source = work->sources[0];
  for (int y = 0; y < work->height; y++)
    reframe_row(target_row(work, 0, y), source.pixels + framed_pixel(p->down, y) * source.stride,
                work->width, p->across);
}
