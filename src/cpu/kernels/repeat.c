// The native twin of shaders/repeat.glsl, which copies whole runs.
#include "base/rect.h"
#include "cpu/glsl.h"

#include "lib/repeat.glsl"

CPU_KERNEL(repeat) {
  const Repeat *p = work->params;
  const Source source = work->sources[0];
  for (int y = 0; y < work->height; y++) {
    const float *from = source.pixels + (p->first_y + y) % p->height * source.stride;
    float *to = (float *)work->target + y * work->target_stride;
    for (int x = 0; x < work->width;) {
      const int first = (p->first_x + x) % p->width;
      const int count = (int)smaller(p->width - first, work->width - x);
      memcpy(to + x, from + first, (size_t)count * sizeof(float));
      x += count;
    }
  }
}
