// Averaging makes a cut-out's alpha softer, so that less of it passes an alpha test, and foliage
// thins with distance. These nodes keep the share that passes (Castaño, "Computing alpha mipmaps",
// 2010). Each slice and each section of --tiles has its own share.
#pragma once

#include "plan/image.h"

#define CUT_OUT_THRESHOLD 0.5

// A node with one pixel for each section: the share of its pixels whose alpha is at least the
// threshold. With `only_cut_outs`, that is -1 unless the alpha is all but two-valued.
const Node *covered_share(Graph *graph, const Node *alpha, double threshold, bool only_cut_outs);

// Remaps a level's alpha so that it has those shares. A share of -1 changes nothing.
const Node *keep_coverage(Graph *graph, const Node *alpha, double threshold, const Node *shares);
