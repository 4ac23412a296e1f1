// An output that is a texture for an engine: a chain of levels, each perhaps in blocks.
//
// Each file has a chain of its own. A level's nodes are therefore on a plane where the sections lie
// side by side, from the origin and without overlap. The node's size is that plane's.
#pragma once

#include "graph/graph.h"

enum {
  MAX_CARRIED = 2 * MAX_CHANNELS, // Each channel may have weights of its own.
};

typedef struct {
  Image image; // Its pixels; or one node, which makes their blocks.
  int64_t slices;
  // What the level before must pass on: this one and all later ones come from these alone. They
  // still have that level's slices.
  const Node *carried[MAX_CARRIED];
  int carried_count;
} MipLevel;

typedef struct Mipmaps {
  Layout layout; // Of each file.
  MipLevel levels[MAX_MIP_LEVELS];
  Image faults; // For a codec: a sample of blocks/faults.glsl for each block of the first level.
} Mipmaps;

// The part of such a plane that one file holds.
static inline Rect plane_section(const Picture *picture, Size plane, int64_t section) {
  const Picture touching = {.sections = picture->sections};
  return section_rect(&touching, size_rect(plane), section);
}
