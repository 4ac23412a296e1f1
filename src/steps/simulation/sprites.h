// Draws bodies as soft translucent sprites on black, from the farthest to the nearest.
#pragma once

#include "device/workspace.h"
#include "steps/simulation/bodies.h"

typedef struct {
  double view; // The width of space across the picture's shorter side.
  bool wraps;  // What leaves on one side comes in on the other.
} Camera;

// Scratch memory, which starts zeroed. The first draw allocates it from the workspace.
typedef struct {
  uint32_t *keys, *order; // Each has two entries for every body, as the sort needs.
  float *texels;
  void *table;   // The texture for the texels.
  void *picture; // The texture that a slice is drawn into, if there are several slices.
} Sprites;

// Draws a slice of the node's result.
void draw_bodies(Workspace *space, Sprites *sprites, Bodies bodies, Camera camera, int64_t slice);
