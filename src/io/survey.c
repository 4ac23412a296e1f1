// Scans a raster's samples for their range, whether they tile, and what they look like.
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "io/decoder.h"

// Filter ringing exceeds 0..1 only slightly, and highlights only in a few pixels. Neither counts.
#define RANGE_MARGIN 0.1f
#define LEAST_SHARE_OUTSIDE 0.02

static int64_t pixel_count(const Raster *raster) {
  return raster->width * raster->height * raster->slices;
}

// ---- Values ----

// Denormals become zero, because the CPU's kernels flush them and some OpenGL drivers do not.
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

bool raster_is_opaque(const Raster *raster) {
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

// For i below `count`, adds |sample[first + i + apart] - sample[first + i]| to sums[i].
static void add_differences(const Raster *raster, int64_t first, int64_t apart, int count,
                            float *sums) {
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

// The total absolute difference between rows `row` and `row + apart`, over all slices.
static double row_difference(const Raster *raster, int64_t row, int64_t apart) {
  const int64_t length = raster->width * raster->channels;
  float sums[RUN_PIXELS] = {0};
  for (int64_t slice = 0; slice < raster->slices; slice++)
    for (int64_t done = 0; done < length; done += RUN_PIXELS)
      add_differences(raster, (slice * raster->height + row) * length + done, apart * length,
                      (int)smaller(RUN_PIXELS, length - done), sums);
  double total = 0;
  for (int i = 0; i < smaller(RUN_PIXELS, length); i++)
    total += sums[i];
  return total;
}

// The largest total difference between columns x and x + apart, for `count` columns from `first`.
static double largest_column_difference(const Raster *raster, int64_t first, int count,
                                        int64_t apart) {
  const int channels = raster->channels;
  float sums[RUN_SAMPLES] = {0};
  for (int64_t row = 0; row < raster->height * raster->slices; row++)
    add_differences(raster, (row * raster->width + first) * channels, apart * channels,
                    count * channels, sums);
  double largest = 0;
  for (int column = 0; column < count; column++) {
    double total = 0;
    for (int i = 0; i < channels; i++)
      total += sums[column * channels + i];
    largest = fmax(largest, total);
  }
  return largest;
}

// An axis tiles if its opposite edges differ at most twice as much as some two neighbouring lines.
// That ratio is under 2 for tiling textures, 2 to 7 for photos, and about 20 for elevation data.
static void survey_edges(Raster *raster) {
  const int64_t last_column = raster->width - 1, last_row = raster->height - 1;
  const double across = largest_column_difference(raster, 0, 1, last_column);
  raster->tiles[0] = across == 0;
  for (int64_t x = 0; x < last_column && !raster->tiles[0]; x += RUN_PIXELS)
    raster->tiles[0] = across <= 2 * largest_column_difference(
                                         raster, x, (int)smaller(RUN_PIXELS, last_column - x), 1);
  const double down = row_difference(raster, 0, last_row);
  raster->tiles[1] = down == 0;
  for (int64_t y = 0; y < last_row && !raster->tiles[1]; y++)
    raster->tiles[1] = down <= 2 * row_difference(raster, y, 1);
}

void raster_survey(Raster *raster) {
  raster->bound = 1;
  if (raster->depth == 32)
    survey_floats(raster);
  raster->is_grey = is_grey(raster);
  raster->is_opaque = raster_is_opaque(raster);
  survey_edges(raster);
}

// ---- What it looks like ----

// Rounding to 8 bits changes a normal's length by up to 0.007, and JPEG by more. A photo of a clear
// sky also passes the looser test, so that test requires the mean normal to point up as well.
#define EXACT_TOLERANCE 0.02
#define LOSSY_TOLERANCE 0.08
#define TILT_TOLERANCE 0.1
#define NEARLY_ALL 0.95
#define LEAST_VARIATION 0.012 // More than one 8-bit step.

// A normal map's mean vector stays within these, even if its vectors are far from unit length.
#define MOST_MEAN_TILT 0.3
#define LEAST_MEAN_RISE 0.4

// Photos and paintings have more than this. The maps that are packed into one file have less.
#define PICTURE_CORRELATION 0.8

enum { MAX_PROBES = 16381 }; // A prime, so that the probes spread over the columns.

// Sums over the visible pixels, taken as vectors from -1 to 1.
typedef struct {
  double count, units, sums[3], squares[3], products[2]; // The products are xy and yz.
  // Of those that face the viewer and are near unit length.
  double near, exact, tilts[2], lowest[2], highest[2];
} Probes;

static void add_probe(Probes *probes, const double vector[3]) {
  const double length_error =
      fabs(sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]) - 1);
  probes->count++;
  probes->units += length_error <= LOSSY_TOLERANCE;
  for (int i = 0; i < 3; i++) {
    probes->sums[i] += vector[i];
    probes->squares[i] += vector[i] * vector[i];
  }
  for (int i = 0; i < 2; i++)
    probes->products[i] += vector[i] * vector[i + 1];
  if (!(vector[2] > 0 && length_error <= LOSSY_TOLERANCE))
    return;
  probes->near++;
  probes->exact += length_error <= EXACT_TOLERANCE;
  for (int i = 0; i < 2; i++) {
    probes->tilts[i] += vector[i];
    probes->lowest[i] = fmin(probes->lowest[i], vector[i]);
    probes->highest[i] = fmax(probes->highest[i], vector[i]);
  }
}

// Bakers leave black between a normal map's islands, so those pixels are only counted.
static Probes probe_pixels(const Raster *raster, double *blacks) {
  const int64_t pixels = pixel_count(raster), count = smaller(pixels, MAX_PROBES);
  Probes probes = {.lowest = {1, 1}, .highest = {-1, -1}};
  for (int64_t probe = 0; probe < count; probe++) {
    const int64_t first = probe * pixels / count * raster->channels;
    double vector[3];
    for (int i = 0; i < 3; i++)
      vector[i] = 2.0 * raster_sample(raster, first + i) - 1;
    if (raster->channels == 4 && raster_sample(raster, first + 3) == 0)
      continue;
    if (vector[0] == -1 && vector[1] == -1 && vector[2] == -1)
      ++*blacks;
    else
      add_probe(&probes, vector);
  }
  return probes;
}

// Whether a channel is strongly correlated with the next.
static bool varies_with_next(const Probes *probes, int channel) {
  const double count = probes->count, *sums = probes->sums + channel;
  const double *squares = probes->squares + channel;
  const double first = count * squares[0] - sums[0] * sums[0];
  const double second = count * squares[1] - sums[1] * sums[1];
  return fmin(first, second) > LEAST_VARIATION * LEAST_VARIATION * count * count &&
         count * probes->products[channel] - sums[0] * sums[1] >
             PICTURE_CORRELATION * sqrt(first * second);
}

Appearance raster_appearance(const Raster *raster) {
  if (raster->channels < 3)
    return (Appearance){0};
  double blacks = 0;
  const Probes found = probe_pixels(raster, &blacks);
  const bool is_level =
      fmax(fabs(found.tilts[0]), fabs(found.tilts[1])) <= TILT_TOLERANCE * found.near;
  const double facing = is_level ? found.near : found.exact;
  const double variation =
      fmax(found.highest[0] - found.lowest[0], found.highest[1] - found.lowest[1]);
  const bool is_upright =
      fmax(fabs(found.sums[0]), fabs(found.sums[1])) <= MOST_MEAN_TILT * found.count &&
      found.sums[2] >= LEAST_MEAN_RISE * found.count;
  const bool has_no_blue = found.sums[2] == -found.count;
  return (Appearance){
      .is_unit_vectors = found.units >= NEARLY_ALL * found.count && !raster->is_grey,
      .looks_like_normals =
          facing >= NEARLY_ALL * (found.count + blacks) && variation > LEAST_VARIATION,
      .may_be_normals = is_upright || has_no_blue || facing >= NEARLY_ALL * found.count,
      .looks_like_picture =
          !raster->is_grey && varies_with_next(&found, 0) && varies_with_next(&found, 1)};
}
