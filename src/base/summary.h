// The statistics that a reduction computes. They ignore NaN values.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
  float min, max;
  double count, mean;
  double squares; // The sum of squared deviations from the mean.
} Summary;

#define EMPTY_SUMMARY ((Summary){.min = INFINITY, .max = -INFINITY})

// Whether all `count` values were finite. The reduction must have computed the count and mean.
static inline bool summary_is_finite(const Summary *summary, double count) {
  return summary->count == count && isfinite(summary->min) && isfinite(summary->max);
}

// Chan, Golub and LeVeque, "Updating formulae and a pairwise algorithm for computing sample
// variances" (1979).
static inline void summary_merge(Summary *all, Summary part) {
  all->min = part.min < all->min ? part.min : all->min;
  all->max = part.max > all->max ? part.max : all->max;
  if (part.count == 0)
    return;
  const double count = all->count + part.count, shift = part.mean - all->mean;
  all->squares += part.squares + shift * shift * (all->count * part.count / count);
  all->mean = isfinite(shift) ? all->mean + shift * (part.count / count) : all->mean + part.mean;
  all->count = count;
}
