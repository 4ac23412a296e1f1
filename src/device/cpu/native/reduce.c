// Each of COLUMNS columns has its own accumulators, which fixes the order of every sum whatever the
// vector width.
#include "base/rect.h"
#include "base/summary.h"
#include "device/cpu/glsl.h"

enum { COLUMNS = 256 };

NATIVE_KERNEL(reduce_range) {
  const Work from = *work;
  float lowest[COLUMNS], highest[COLUMNS];
  for (int i = 0; i < COLUMNS; i++) {
    lowest[i] = INFINITY;
    highest[i] = -INFINITY;
  }
  for (int y = 0; y < from.height; y++)
    for (int x = 0; x < from.width; x += COLUMNS) {
      const int count = (int)smaller(COLUMNS, from.width - x);
      INDEPENDENT
      for (int i = 0; i < count; i++) {
        // If the pixel is NaN, the comparison fails and the accumulator is unchanged.
        lowest[i] = min(source(0, x + i, y), lowest[i]);
        highest[i] = max(source(0, x + i, y), highest[i]);
      }
    }
  for (int i = 0; i < COLUMNS; i++)
    summary_merge(from.targets[0], (Summary){.min = lowest[i], .max = highest[i]});
}

// Sums are taken relative to a value from the image, which keeps precision if the spread is small.
static double find_pivot(const Work from) {
  for (int y = 0; y < from.height; y++)
    for (int x = 0; x < from.width; x++)
      if (isfinite(source(0, x, y)))
        return source(0, x, y);
  return 0;
}

NATIVE_KERNEL(reduce_moments) {
  const Work from = *work;
  const double pivot = find_pivot(from);
  double counts[COLUMNS] = {0}, sums[COLUMNS] = {0}, squares[COLUMNS] = {0};
  for (int y = 0; y < from.height; y++)
    for (int x = 0; x < from.width; x += COLUMNS) {
      const int count = (int)smaller(COLUMNS, from.width - x);
      INDEPENDENT
      for (int i = 0; i < count; i++) {
        const double value = source(0, x + i, y), offset = isnan(value) ? 0 : value - pivot;
        counts[i] += isnan(value) ? 0.0 : 1.0;
        sums[i] += offset;
        squares[i] += offset * offset;
      }
    }
  Summary part = EMPTY_SUMMARY;
  double sum = 0;
  for (int i = 0; i < COLUMNS; i++) {
    part.count += counts[i];
    sum += sums[i];
    part.squares += squares[i];
  }
  if (part.count == 0)
    return;
  part.mean = pivot + sum / part.count;
  part.squares -= sum * sum / part.count;
  summary_merge(from.targets[0], part);
}
