#include "device/cpu/glsl.h"

#include "tone/linear_samples.glsl"

NATIVE_KERNEL(linear_samples) {
  const float steps = ((const LinearSamples *)work->params)->steps, *table = work->table;
  const int width = work->width;
  for (int y = 0; y < work->height; y++) {
    const float *from = work->sources[0].pixels + y * work->sources[0].stride;
    float *to = target_row(work, 0, y);
    INDEPENDENT
    for (int x = 0; x < width; x++) {
      to[x] = table[(int)(from[x] * steps + 0.5f)];
    }
  }
}
