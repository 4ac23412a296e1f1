// Averaging makes a cut-out's alpha softer, so that less of it passes an alpha test, and foliage
// thins with distance. These nodes keep the share that passes (Castaño, "Computing alpha mipmaps",
// 2010). Each slice and each section of --tiles has its own share.
#pragma once

#include "plan/image.h"

// A zeroed Coverage keeps nothing.
typedef struct {
  double threshold;
  const Node *alpha; // The full-size alpha whose shares were measured.
  // One pixel for each section: the share of its pixels whose alpha is at least the threshold, or
  // -1 if it is to be left alone.
  const Node *shares;
} Coverage;

// `key` is the value of coverage=. By default, coverage is kept only for a cut-out, whose alpha is
// nearly all 0 or 1.
Coverage measure_coverage(Graph *graph, const Node *alpha, double key);

// Remaps a shrunken alpha so that it has those shares.
const Node *keep_coverage(Graph *graph, const Node *alpha, Coverage coverage);
