// Decides where the stamps of --scatter lie: in a grid, or along a path.
#pragma once

#include "plan/step.h"
#include "steps/draw/pile.h"

enum { MOST_CELLS = 4096 }; // On a side of the grid.

typedef struct {
  Size grid;     // Zero if none was given.
  int64_t count; // Or AUTO.
  const char *path;
  double jitter; // Or AUTO.
  Range size, rotate;
  double pivot[2];
} StampLayout;

// Sets the geometry of `setup`, whose stamps must already say whether they have guides and lie over
// each other.
bool lay_stamps(Plan *plan, StampLayout layout, Scattering *setup, Error *error);
