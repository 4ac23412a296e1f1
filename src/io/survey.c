// What a look through a raster's samples finds.
#include <float.h>
#include <math.h>
#include <string.h>

#include "io/raster.h"

// Ringing, and the highlights of a render, go a little past 0..1 or do so in a few pixels.
#define STRAY_MARGIN 0.1f
#define LEAST_STRAY_SHARE 0.02

static size_t sample_count(const Raster *raster) {
  return raster_bytes(raster) / (size_t)(raster->depth / 8);
}

// Some OpenGL drivers would compute with denormals, which the CPU's kernels take as zero.
static void survey_floats(Raster *raster) {
  float *samples = raster->samples;
  size_t strays = 0;
  for (size_t i = 0; i < sample_count(raster); i++) {
    const float size = fabsf(samples[i]);
    if (size < FLT_MIN)
      samples[i] = copysignf(0, samples[i]);
    if (!(size <= raster->bound))
      raster->bound = isnan(size) ? INFINITY : size;
    strays += size <= FLT_MAX && (samples[i] < -STRAY_MARGIN || samples[i] > 1 + STRAY_MARGIN);
  }
  raster->strays = (double)strays > LEAST_STRAY_SHARE * (double)sample_count(raster);
}

// 8 bits hold the codes of 16 whose two bytes are equal.
static bool is_deep(const Raster *raster) {
  for (size_t i = 0; raster->depth == 16 && i < sample_count(raster); i++)
    if (((const uint16_t *)raster->samples)[i] % 257 != 0)
      return true;
  return false;
}

static bool is_grey_as_colour(const Raster *raster) {
  if (raster->channels < 3)
    return raster->channels == 2 && raster->grey_and_alpha;
  const size_t size = (size_t)raster->depth / 8;
  const uint8_t *pixel = raster->samples, *end = pixel + raster_bytes(raster);
  for (; pixel < end; pixel += raster_pixel_bytes(raster))
    if (memcmp(pixel, pixel + size, 2 * size) != 0)
      return false;
  return true;
}

void raster_survey(Raster *raster) {
  raster->bound = 1;
  if (raster->depth == 32)
    survey_floats(raster);
  raster->is_deep = is_deep(raster);
  raster->is_grey_as_colour = is_grey_as_colour(raster);
}
