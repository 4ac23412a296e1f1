// The nodes of --scatter. Each has one pile, and those that follow each other in the graph share a
// pass over the stamps.
#pragma once

#include "graph/graph.h"

#include "device/cpu/glsl.h"

#include "draw/lib/stamps.glsl"

#include "draw/stack.glsl"

// The images that are read under each stamp, in the order of the kernel's sources.
enum { GUIDE_MASK, GUIDE_SIZE, GUIDE_TURN, GUIDES };

// The mip levels of one channel of the stamp.
typedef struct {
  const Node *levels[MOST_LEVELS];
  double bound;
} StampImage;

// What all the piles of a step have in common.
typedef struct {
  Stamps stamps;              // Without piles and images.
  double layers;              // About how many stamps can overlap at a pixel.
  const Node *guides[GUIDES]; // Each may be NULL.
  const float *list;          // The table, if `stamps` has one.
  double scale;               // The mean size of a stamp, as a share of the picture.
  StampImage height;
} Scattering;

// An upper bound on the cells whose stamps may touch a pixel.
double cells_in_reach(const Stamps *stamps);

// `channels` has a node for each kind of stamp. Add all the images before the first pile, so that
// nothing comes between the piles. `by_tiles` shrinks the channel in a sweep before the piles' own,
// so that it is never held at its full size.
StampImage stamp_image(Graph *graph, const Stamps *stamps, const Node *const *channels,
                       bool by_tiles);

// `image` is ignored for a field.
const Node *pile_node(Graph *graph, const Scattering *setup, int kind, const StampImage *image,
                      int times);
