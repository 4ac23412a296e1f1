// Draws bodies as soft translucent sprites on black, from the farthest to the nearest.
#pragma once

#include "sim/bodies.h"
#include "sim/lab.h"

typedef struct {
  double view; // The width of space across the picture's shorter side.
  bool wraps;  // What leaves on one side comes in on the other.
} Camera;

// The room to draw in. A zeroed one is new, and the lab owns what it gains.
typedef struct {
  uint32_t *keys, *order;
  float *texels;
  Field field;
} Sprites;

void draw_bodies(Lab *lab, Sprites *sprites, Bodies bodies, Camera camera, Field picture);
