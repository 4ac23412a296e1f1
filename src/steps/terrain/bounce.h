// The part of the light map that comes off the ground.
#pragma once

#include "steps/terrain/scene.h"

typedef struct {
  Map direct;       // From the sun and the sky.
  Map ground_share; // The share of each pixel's hemisphere that is ground.
  int channels;
  Map total[COLOURS]; // With the bounces so far, or NULL before the first.
} Light;

// Adds one more bounce to the total. The node's inputs from 1 on are the albedo.
void bounce_light(const Scene *scene, int64_t slice, Light *light);
