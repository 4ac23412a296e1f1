#include "io/decoder.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "os/memory.h"

bool raster_check(const Raster *raster, Error *error) {
  if (raster->width < 1 || raster->height < 1 || raster->slices < 1)
    return fail(error, "the image has no pixels");
  if (larger(raster->width, larger(raster->height, raster->slices)) <= MAX_RASTER_SIDE &&
      raster->width * raster->height <= MAX_RASTER_PIXELS / raster->slices)
    return raster->most_bytes == 0 || raster_bytes(raster) <= (size_t)raster->most_bytes
               ? true
               : fail_memory(error);
  Line slices = {0};
  if (raster->slices > 1)
    line_add(&slices, "x%" PRId64, raster->slices);
  return fail(error,
              "it claims to be %" PRId64 "x%" PRId64
              "%s, and the limit is 2^30 pixels and 2^24 a side",
              raster->width, raster->height, slices.text);
}

bool raster_allocate(Raster *raster, Error *error) {
  if (!raster_check(raster, error))
    return false;
  raster->samples =
      calloc((size_t)(raster->width * raster->height * raster->slices), raster_pixel_bytes(raster));
  if (!raster->samples)
    return fail_memory(error);
  memory_prefer_huge_pages(raster->samples, raster_bytes(raster));
  return true;
}

void raster_mark_holes(Raster *raster, float mark) {
  float *samples = raster->samples;
  const size_t count = raster_bytes(raster) / sizeof(float);
  for (size_t i = 0; i < count; i++)
    samples[i] = samples[i] == mark ? NAN : samples[i];
}

void raster_free(Raster *raster) {
  free(raster->samples);
  raster->samples = NULL;
  buffer_free(&raster->space.icc);
  buffer_free(&raster->unread);
}

void raster_replace(Raster *raster, const Raster *copy) {
  free(raster->samples);
  *raster = *copy;
}
