#pragma once

#include "graph/image.h"

typedef struct Levels Levels;

// Adds the passes, and returns their parameters, which levels_set must fill in before they run.
Levels *add_levels(Graph *graph, Image *image);

// Equal ends map everything to 0.5.
void levels_set(Levels *levels, float low, float high);
