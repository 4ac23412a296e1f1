#include "steps/files/native/load.h"

#include "device/cpu/glsl.h"

static int64_t wrap_or_clamp(int64_t at, int64_t size, bool wraps) {
  return wraps ? modulo(at, size) : clamp(at, 0, size - 1);
}

// Converts `count` samples, `step` apart, to floats. Division is allowed here, because it is
// correctly rounded on every CPU.
FORMULA void convert(float *to, const Load *image, int64_t first, int64_t step, int count) {
  const void *samples = image->samples;
  if (image->packs) {
    INDEPENDENT
    for (int x = 0; x < count; x++) {
      const uint8_t *pixel = (const uint8_t *)samples + first + x * step;
      to[x] = (float)(pixel[0] | pixel[1] << 8 | pixel[2] << 16);
    }
  } else if (image->depth == 8) {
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

NATIVE_KERNEL(load) {
  const Load *image = work->params;
  for (int y = 0; y < work->height; y++) {
    const int64_t row =
        wrap_or_clamp(image->y + y, image->period.height, image->wraps) % image->size.height;
    float *to = target_row(work, 0, y);
    for (int x = 0, count = 0; x < work->width; x += count) {
      const int64_t at = image->x + x,
                    in_period = wrap_or_clamp(at, image->period.width, image->wraps);
      const int64_t column = in_period % image->size.width;
      const int64_t first = row * image->row_samples + column * image->pixel_samples;
      const bool clamped = !image->wraps && in_period != at;
      const int64_t left = smaller(image->size.width - column, image->period.width - in_period);
      count = (int)smaller(!clamped ? left : at < 0 ? -at : work->width, work->width - x);
      const int step = clamped ? 0 : image->pixel_samples;
      // Only a constant step lets the loops vectorise.
      if (step == 1)
        convert(to + x, image, first, 1, count);
      else if (step == 3)
        convert(to + x, image, first, 3, count);
      else if (step == 4)
        convert(to + x, image, first, 4, count);
      else
        convert(to + x, image, first, step, count);
    }
  }
}
