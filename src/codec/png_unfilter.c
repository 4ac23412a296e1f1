// Each pixel depends on the one to its left, so a vector holds the bytes of one pixel. Its unused
// lanes write bytes that the next pixel then overwrites.
#include "codec/png_unfilter.h"

#include <string.h>

#include "codec/png_filter.h"

typedef uint8_t Bytes __attribute__((vector_size(UNFILTER_PADDING)));
typedef int16_t Pixel __attribute__((vector_size(2 * UNFILTER_PADDING)));

static inline Pixel load_pixel(const uint8_t *from) {
  Bytes bytes;
  memcpy(&bytes, from, sizeof bytes);
  return __builtin_convertvector(bytes, Pixel);
}

static inline void store_pixel(uint8_t *to, Pixel pixel) {
  const Bytes bytes = __builtin_convertvector(pixel, Bytes);
  memcpy(to, &bytes, sizeof bytes);
}

static inline Pixel choose(Pixel mask, Pixel chosen, Pixel otherwise) {
  return (chosen & mask) | (otherwise & ~mask);
}

// The Paeth predictor, arranged so that few operations must wait for `left`. It is `corner` only if
// `left` lies in an interval on the far side of the corner from `above`. It is `above` if `left`
// lies between that interval and `above`, and otherwise it is `left`.
static inline Pixel paeth(Pixel left, Pixel above, Pixel corner) {
  const Pixel rise = above - corner, falls = rise < 0;
  // Flipping all bits mirrors the values, so that the rest can assume that `rise` is not negative.
  const Pixel mirrored = left ^ falls, size = (rise ^ falls) - falls, middle = corner ^ falls;
  const Pixel is_near = (mirrored > middle - 2 * size) & (mirrored < middle + size);
  const Pixel is_above = mirrored > middle - (size >> 1) - 1;
  return choose(is_near, choose(is_above, above, corner), left);
}

static inline __attribute__((always_inline)) void unfilter(PngFilter filter, uint8_t *to,
                                                           const uint8_t *from,
                                                           const uint8_t *row_above, size_t bytes,
                                                           size_t pixel_bytes) {
  Pixel left = {0}, corner = {0};
  for (size_t i = 0; i < bytes; i += pixel_bytes) {
    const Pixel above = load_pixel(row_above + i);
    const Pixel predicted = filter == FILTER_SUB       ? left
                            : filter == FILTER_UP      ? above
                            : filter == FILTER_AVERAGE ? (left + above) >> 1
                                                       : paeth(left, above, corner);
    left = (load_pixel(from + i) + predicted) & 0xff;
    corner = above;
    store_pixel(to + i, left);
  }
}

bool unfilter_png_row(uint8_t *to, const uint8_t *from, const uint8_t *above, size_t bytes,
                      size_t pixel_bytes) {
  const int filter = *from++;
  if (filter == FILTER_NONE)
    memcpy(to, from, bytes);
  else if (filter == FILTER_SUB)
    unfilter(FILTER_SUB, to, from, above, bytes, pixel_bytes);
  else if (filter == FILTER_UP)
    unfilter(FILTER_UP, to, from, above, bytes, sizeof(Bytes));
  else if (filter == FILTER_AVERAGE)
    unfilter(FILTER_AVERAGE, to, from, above, bytes, pixel_bytes);
  else if (filter == FILTER_PAETH)
    unfilter(FILTER_PAETH, to, from, above, bytes, pixel_bytes);
  return filter <= FILTER_PAETH;
}
