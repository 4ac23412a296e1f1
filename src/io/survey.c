// What a look through a raster's samples finds.
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/rect.h"
#include "io/raster.h"

// Ringing, and the highlights of a render, go a little past 0..1 or do so in a few pixels.
#define RANGE_MARGIN 0.1f
#define LEAST_SHARE_OUTSIDE 0.02

static int64_t pixel_count(const Raster *raster) {
  return raster->width * raster->height * raster->slices;
}

// ---- Values ----

// Some OpenGL drivers would compute with denormals, which the CPU's kernels take as zero.
static void survey_floats(Raster *raster) {
  float *samples = raster->samples;
  const int64_t count = pixel_count(raster) * raster->channels;
  int64_t outside = 0, holes = 0;
  for (int64_t i = 0; i < count; i++) {
    const float size = fabsf(samples[i]);
    if (size < FLT_MIN)
      samples[i] = copysignf(0, samples[i]);
    if (!(size <= raster->bound))
      raster->bound = isnan(size) ? INFINITY : size;
    holes += isnan(size) != 0;
    outside += size <= FLT_MAX && (samples[i] < -RANGE_MARGIN || samples[i] > 1 + RANGE_MARGIN);
  }
  raster->has_nan = holes > 0;
  raster->exceeds_unit_range = (double)outside > LEAST_SHARE_OUTSIDE * (double)(count - holes);
}

static bool is_grey(const Raster *raster) {
  if (raster->channels < 3)
    return raster_colour_channels(raster) == 1;
  const size_t size = (size_t)raster->depth / 8;
  const uint8_t *pixel = raster->samples, *end = pixel + raster_bytes(raster);
  for (; pixel < end; pixel += raster_pixel_bytes(raster))
    if (memcmp(pixel, pixel + size, 2 * size) != 0)
      return false;
  return true;
}

static bool is_opaque(const Raster *raster) {
  if (!raster_has_alpha(raster))
    return false;
  const int64_t count = pixel_count(raster);
  for (int64_t i = 1; i <= count; i++)
    if (raster_sample(raster, i * raster->channels - 1) != 1)
      return false;
  return true;
}

// ---- Whether it tiles ----

enum { RUN_PIXELS = 256, RUN_SAMPLES = 4 * RUN_PIXELS };

// Adds the step between each of `count` samples from `first` on and the sample `apart` further.
static void add_steps(const Raster *raster, int64_t first, int64_t apart, int count, float *sums) {
  if (raster->depth == 8) {
    const uint8_t *samples = (const uint8_t *)raster->samples + first;
    for (int i = 0; i < count; i++)
      sums[i] += (float)abs(samples[i + apart] - samples[i]);
  } else if (raster->depth == 16) {
    const uint16_t *samples = (const uint16_t *)raster->samples + first;
    for (int i = 0; i < count; i++)
      sums[i] += (float)abs(samples[i + apart] - samples[i]);
  } else {
    const float *samples = (const float *)raster->samples + first;
    for (int i = 0; i < count; i++) {
      const float step = fabsf(samples[i + apart] - samples[i]);
      sums[i] += step <= FLT_MAX ? step : 0;
    }
  }
}

// The sum of the steps between a row and the one `apart` below it, in every slice.
static double step_between_rows(const Raster *raster, int64_t row, int64_t apart) {
  const int64_t length = raster->width * raster->channels;
  float sums[RUN_PIXELS] = {0};
  for (int64_t slice = 0; slice < raster->slices; slice++)
    for (int64_t done = 0; done < length; done += RUN_PIXELS)
      add_steps(raster, (slice * raster->height + row) * length + done, apart * length,
                (int)smaller(RUN_PIXELS, length - done), sums);
  double total = 0;
  for (int i = 0; i < smaller(RUN_PIXELS, length); i++)
    total += sums[i];
  return total;
}

// The largest such sum for a run of columns, each with the one `apart` to its right.
static double largest_step_between_columns(const Raster *raster, int64_t first, int count,
                                           int64_t apart) {
  const int channels = raster->channels;
  float sums[RUN_SAMPLES] = {0};
  for (int64_t row = 0; row < raster->height * raster->slices; row++)
    add_steps(raster, (row * raster->width + first) * channels, apart * channels, count * channels,
              sums);
  double largest = 0;
  for (int column = 0; column < count; column++) {
    double total = 0;
    for (int i = 0; i < channels; i++)
      total += sums[column * channels + i];
    largest = fmax(largest, total);
  }
  return largest;
}

// An axis tiles unless the step across the wrap is over twice the largest step within the picture.
// Maps of tiling texture sets score under 2, ordinary photos 2 to 7, and elevation data about 20.
static void survey_edges(Raster *raster) {
  const int64_t last_column = raster->width - 1, last_row = raster->height - 1;
  const double across = largest_step_between_columns(raster, 0, 1, last_column);
  raster->tiles[0] = across == 0;
  for (int64_t x = 0; x < last_column && !raster->tiles[0]; x += RUN_PIXELS)
    raster->tiles[0] = across <= 2 * largest_step_between_columns(
                                         raster, x, (int)smaller(RUN_PIXELS, last_column - x), 1);
  const double down = step_between_rows(raster, 0, last_row);
  raster->tiles[1] = down == 0;
  for (int64_t y = 0; y < last_row && !raster->tiles[1]; y++)
    raster->tiles[1] = down <= 2 * step_between_rows(raster, y, 1);
}

void raster_survey(Raster *raster) {
  raster->bound = 1;
  if (raster->depth == 32)
    survey_floats(raster);
  raster->is_grey = is_grey(raster);
  raster->is_opaque = is_opaque(raster);
  survey_edges(raster);
}

// ---- Normals ----

// Rounding to 8 bits changes a vector's length by up to 0.007. JPEG changes it by more, but a clear
// sky is as near to a unit long, so such a map must also be level on average.
#define EXACT_SLACK 0.02
#define LOSSY_SLACK 0.08
#define LEVEL_SLACK 0.1
#define NEARLY_ALL 0.95
#define LEAST_VARIATION 0.012 // More than one code of 8 bits.

bool raster_looks_like_normals(const Raster *raster) {
  enum { MOST_LOOKS = 16381 }; // A prime, so that the looks do not fall in a few columns.
  if (raster->channels < 3)
    return false;
  const int64_t pixels = pixel_count(raster), looks = smaller(pixels, MOST_LOOKS);
  double seen = 0, exact = 0, near = 0, sums[2] = {0}, lowest[2] = {1, 1}, highest[2] = {-1, -1};
  for (int64_t look = 0; look < looks; look++) {
    const int64_t first = look * pixels / looks * raster->channels;
    double vector[3];
    for (int i = 0; i < 3; i++)
      vector[i] = 2.0 * raster_sample(raster, first + i) - 1;
    const double miss =
        fabs(sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]) - 1);
    if (raster->channels == 4 && raster_sample(raster, first + 3) == 0)
      continue;
    seen++;
    if (!(vector[2] > 0 && miss <= LOSSY_SLACK))
      continue;
    near++;
    exact += miss <= EXACT_SLACK;
    for (int i = 0; i < 2; i++) {
      sums[i] += vector[i];
      lowest[i] = fmin(lowest[i], vector[i]);
      highest[i] = fmax(highest[i], vector[i]);
    }
  }
  const bool is_level = fmax(fabs(sums[0]), fabs(sums[1])) <= LEVEL_SLACK * near;
  return (is_level ? near : exact) >= NEARLY_ALL * seen &&
         fmax(highest[0] - lowest[0], highest[1] - lowest[1]) > LEAST_VARIATION;
}
