// The two searches of quilting: for a patch that matches its surroundings, and for where to cut it.
// They use integers only, so every machine finds the same.
#pragma once

#include <stddef.h>

#include "base/random.h"
#include "base/rect.h"

// Pixels of interleaved channels.
typedef struct {
  uint8_t *bytes;
  int width, height, channels;
} Guide;

static inline uint8_t *guide_at(Guide guide, int x, int y) {
  return guide.bytes + ((size_t)y * (size_t)guide.width + (size_t)x) * (size_t)guide.channels;
}

// What is already there, where a patch is to go. Only a strip along each side is known.
typedef struct {
  Guide pixels;
  int left, right, top, bottom; // The strips' widths, which may be 0.
} Surroundings;

typedef struct {
  int x, y;
} Origin;

enum { COARSE_SIDE = 24, COARSE_ROW = 32 }; // The most coarse pixels across a patch; and padded.

typedef struct {
  Guide source;
  int factor;   // A coarse pixel is a square of this many.
  Guide coarse; // Grey. COARSE_ROW bytes may be read past its end.
  int spread;   // The mean squared difference of two unrelated pixels, in one channel.
  int use_side; // The source is divided into squares of this side,
  int *uses;    // and this counts the patches that have come from near each.
  // May be NULL. For each corner of a pixel, the count of unwanted pixels above it and to its left.
  const int *unwanted;
  Random random;
} PatchSearch;

// Averages squares of `factor` pixels, over all channels.
void shrink_guide(Guide from, int factor, Guide to);

// In a patch of that size, whose top left is `at`.
int count_unwanted(const PatchSearch *search, Guide patch, Origin at);

// Returns the top left of a good patch of the source, and counts that as a use.
Origin find_patch(PatchSearch *search, const Surroundings *around);

// Sets `is_new` to 1 at the pixels that the patch is to replace, and to 0 elsewhere. It and `costs`
// have an entry for each pixel of the patch.
void cut_patch(Guide source, Origin from, const Surroundings *around, uint8_t *is_new, int *costs);
