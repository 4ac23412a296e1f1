// The profile is the mean of each row or column. Its autocorrelation peaks at multiples of the
// period.
#include "steps/material/rhythm.h"

#include <math.h>

#define LEAST_SHARE 0.1 // Of the source's variance, that the profile must hold.
#define LEAST_CORRELATION 0.5
#define MOST_STRETCH 0.1

enum { LONGEST_LAG = 2048 };

// Makes the profile's mean 0. Returns its share of the variance.
static double find_profile(Guide source, int axis, double *profile) {
  const int side = axis == 0 ? source.width : source.height;
  const double count = (double)source.width * source.height;
  double sum = 0, squares = 0, held = 0;
  for (int i = 0; i < side; i++)
    profile[i] = 0;
  for (int y = 0; y < source.height; y++)
    for (int x = 0; x < source.width; x++) {
      int value = 0;
      for (int i = 0; i < source.channels; i++)
        value += guide_at(source, x, y)[i];
      profile[axis == 0 ? x : y] += value;
      sum += value;
      squares += value * value;
    }
  for (int i = 0; i < side; i++) {
    profile[i] = (profile[i] * side - sum) / count;
    held += profile[i] * profile[i] / side;
  }
  return held / fmax((squares - sum * sum / count) / count, 1);
}

static double covariance(const double *profile, int side, int lag) {
  double sum = 0;
  for (int i = 0; i + lag < side; i++)
    sum += profile[i] * profile[i + lag];
  return sum / (side - lag);
}

static int highest_near(const double *profile, int side, int lag, int reach) {
  int best = lag;
  for (int other = lag - reach; other <= lag + reach; other++)
    best = covariance(profile, side, other) > covariance(profile, side, best) ? other : best;
  return best;
}

// Takes the first strong peak after the first trough, and refines it by its multiples. Returns 0 if
// there is none.
static double find_period(const double *profile, int side) {
  const int longest = (int)smaller(side * 2 / 3, LONGEST_LAG);
  const double strong = LEAST_CORRELATION * covariance(profile, side, 0);
  int lag = 1;
  while (lag < longest && covariance(profile, side, lag) > 0)
    lag++;
  while (lag < longest && covariance(profile, side, lag) < strong)
    lag++;
  if (lag >= longest)
    return 0;
  double period = highest_near(profile, side, lag, lag / 4);
  for (int multiple = 2; multiple * period < longest; multiple *= 2)
    period =
        (double)highest_near(profile, side, (int)(multiple * period), (int)(period / 4)) / multiple;
  return period;
}

// An even count of repeats is better, since every other row of bricks is offset.
int64_t length_in_rhythm(Guide source, int axis, int64_t pixels, double *profile) {
  if (find_profile(source, axis, profile) < LEAST_SHARE)
    return pixels;
  const double period = find_period(profile, axis == 0 ? source.width : source.height);
  for (int repeats = 2; period > 0 && repeats > 0; repeats--) {
    const double length = floor((double)pixels / (repeats * period) + 0.5) * repeats * period;
    if (fabs(length / (double)pixels - 1) <= MOST_STRETCH / repeats)
      return (int64_t)(length + 0.5);
  }
  return pixels;
}
