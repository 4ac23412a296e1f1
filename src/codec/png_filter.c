#include "codec/png_filter.h"

#include <string.h>

// The Paeth predictor, rearranged to use only 8-bit arithmetic so that it vectorises well. If
// `corner` lies in the lower third of low..high the result is `high`, in the upper third `low`, and
// in the middle third `corner`.
static inline uint8_t paeth(uint8_t left, uint8_t above, uint8_t corner) {
  const uint8_t low = left < above ? left : above, high = left < above ? above : left;
  const uint8_t floored = corner > low ? corner : low, capped = corner < high ? corner : high;
  const uint8_t from_low = (uint8_t)(floored - low), from_high = (uint8_t)(high - capped);
  const uint8_t unless_low = from_high > (uint8_t)(from_low >> 1) ? corner : low;
  return from_low > (uint8_t)(from_high >> 1) ? unless_low : high;
}

static void filter_row(uint8_t *restrict to, const uint8_t *row, const uint8_t *above, size_t bytes,
                       size_t pixel) {
  *to++ = above ? FILTER_PAETH : FILTER_SUB;
  for (size_t i = 0; i < pixel; i++)
    to[i] = (uint8_t)(row[i] - (above ? above[i] : 0));
  if (above)
    for (size_t i = pixel; i < bytes; i++)
      to[i] = (uint8_t)(row[i] - paeth(row[i - pixel], above[i], above[i - pixel]));
  else
    for (size_t i = pixel; i < bytes; i++)
      to[i] = (uint8_t)(row[i] - row[i - pixel]);
}

// PNG is big-endian. Filters treat each byte separately, so bytes can be swapped after filtering.
static void swap_bytes(uint8_t *samples, size_t bytes) {
  for (size_t i = 0; i < bytes; i += 2) {
    uint16_t sample = 0;
    memcpy(&sample, samples + i, 2);
    sample = (uint16_t)(sample << 8 | sample >> 8);
    memcpy(samples + i, &sample, 2);
  }
}

void filter_png_row(uint8_t *to, const uint8_t *row, const uint8_t *above, size_t bytes,
                    size_t pixel_bytes, int depth) {
  filter_row(to, row, above, bytes, pixel_bytes);
  if (depth == 16)
    swap_bytes(to + 1, bytes);
}
