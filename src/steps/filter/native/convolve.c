// The native version of shaders/filter/convolve.glsl.
#include "base/rect.h"
#include "device/cpu/glsl.h"
#include "device/cpu/lanes.h"

#include "filter/lib/convolve.glsl"

// Four independent sums hide the latency of an addition. The 65 rows that the widest filter reads
// for them still fit in the first-level cache.
enum { SUMS = 4, RUN = SUMS * LANES };

// Does the work of add_taps and add_centre on `sums` adjacent vectors.
FORMULA void convolve_run(float *to, const float *from, ptrdiff_t step, const Convolve *filter,
                          int sums) {
  Lanes sum[SUMS] = {0};
  const float *before = from - filter->radius * step, *after = from + filter->radius * step;
  for (int k = filter->radius; k > 0; k--, before += step, after -= step)
    for (ptrdiff_t i = 0; i < sums; i++) {
      const Lanes pair = flushed(lanes_load(before + i * LANES) + lanes_load(after + i * LANES));
      sum[i] = flushed(sum[i] + flushed(filter->weights[k].x * pair));
    }
  for (ptrdiff_t i = 0; i < sums; i++)
    lanes_store(to + i * LANES,
                flushed(sum[i] + flushed(filter->weights[0].x * lanes_load(from + i * LANES))));
}

static void convolve_span(const Work *work, int x, int y, int count) {
  const Convolve *filter = work->params;
  const Source source = work->sources[0];
  const ptrdiff_t step = filter->step_x + filter->step_y * source.stride;
  const float *from = source.pixels + y * source.stride + x;
  float *to = target_row(work, 0, y) + x;
  int done = 0;
  for (; done + RUN <= count; done += RUN)
    convolve_run(to + done, from + done, step, filter, SUMS);
  for (; done < count; done += LANES) // The rows are padded to whole vectors.
    convolve_run(to + done, from + done, step, filter, 1);
}

NATIVE_KERNEL(convolve) {
  const int spacing = ((const Convolve *)work->params)->step_y;
  if (spacing == 0) {
    for (int y = 0; y < work->height; y++)
      convolve_span(work, 0, y, work->width);
    return;
  }
  // Rows one tap apart share most of their inputs, so this order keeps those in the cache.
  enum { COLUMN = 64 };
  for (int phase = 0; phase < spacing; phase++)
    for (int x = 0; x < work->width; x += COLUMN)
      for (int y = phase; y < work->height; y += spacing)
        convolve_span(work, x, y, (int)smaller(COLUMN, work->width - x));
}
