#include "cpu/load.h"

#include "cpu/glsl.h"

static int64_t inside(int64_t at, int64_t size, bool wraps) {
  return wraps ? modulo(at, size) : clamp(at, 0, size - 1);
}

// The CPU's division is exactly rounded everywhere.
FORMULA void convert(float *to, const Load *image, int64_t first, int64_t step, int count) {
  const void *samples = image->samples;
  if (image->depth == 8) {
    INDEPENDENT
    for (int x = 0; x < count; x++) {
      to[x] = (float)((const uint8_t *)samples)[first + x * step] / 255.0f;
    }
  } else if (image->depth == 16) {
    INDEPENDENT
    for (int x = 0; x < count; x++) {
      to[x] = (float)((const uint16_t *)samples)[first + x * step] / 65535.0f;
    }
  } else {
    INDEPENDENT
    for (int x = 0; x < count; x++) {
      to[x] = ((const float *)samples)[first + x * step];
    }
  }
}

CPU_KERNEL(load) {
  const Load *image = work->params;
  for (int y = 0; y < work->height; y++) {
    const int64_t down = inside(image->y + y, image->height, image->wraps);
    const int64_t row = image->flip ? image->height - 1 - down : down;
    float *to = (float *)work->target + y * work->target_stride;
    for (int x = 0, count = 0; x < work->width; x += count) {
      const int64_t at = image->x + x, column = inside(at, image->width, image->wraps);
      const int64_t first = (row * image->width + column) * image->pixel_samples;
      const bool clamped = !image->wraps && column != at;
      const int64_t run = !clamped ? image->width - column : at < 0 ? -at : work->width;
      count = (int)smaller(run, work->width - x);
      if (image->pixel_samples == 1 && !clamped)
        convert(to + x, image, first, 1, count);
      else
        convert(to + x, image, first, clamped ? 0 : image->pixel_samples, count);
    }
  }
}
