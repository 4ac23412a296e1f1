// The native version of shaders/engine/extend.glsl. It copies whole runs of pixels at once.
#include "base/rect.h"
#include "device/cpu/glsl.h"

#include "engine/lib/extend.glsl"

// Writes the first period, and then doubles the written part until the row is full.
static void wrap_row(float *to, const float *from, int count, const Extend *p) {
  const int to_edge = (int)smaller(p->width - p->first_x, count);
  int done = (int)smaller(p->width, count);
  memcpy(to, from + p->first_x, (size_t)to_edge * sizeof(float));
  memcpy(to + to_edge, from, (size_t)(done - to_edge) * sizeof(float));
  for (; done < count; done *= 2)
    memcpy(to + done, to, (size_t)smaller(done, count - done) * sizeof(float));
}

static void clamp_row(float *to, const float *from, int count, const Extend *p) {
  for (int x = 0; x < count; x++)
    to[x] = from[clamp(p->first_x + x, 0, p->width - 1)];
}

NATIVE_KERNEL(extend) {
  const Extend *p = work->params;
  const Source source = work->sources[0];
  for (int y = 0; y < work->height; y++) {
    float *to = target_row(work, 0, y);
    const int64_t row =
        p->wraps ? (p->first_y + y) % p->height : clamp(p->first_y + y, 0, p->height - 1);
    (p->wraps ? wrap_row : clamp_row)(to, source.pixels + row * source.stride, work->width, p);
  }
}
