// The bodies that --nbody starts from.
#pragma once

#include "base/random.h"
#include "io/raster.h"

enum { MAX_BODIES = 1 << 18, BODY_COLUMNS = 7 };

// A row of a body file. The picture looks down the z axis, with x rightward and y upward.
typedef struct {
  float position[3], velocity[3], mass;
} Body;

// How a body is drawn. The size is relative to the other bodies.
typedef struct {
  float colour[3], opacity, size;
} Look;

typedef struct {
  int64_t count;
  Body *bodies;
  Look *looks;
} Bodies;

typedef struct {
  // Fills in the arrays. NULL for a body file.
  void (*make)(Bodies bodies, Random *random);
  int64_t steps;
  double dt, softening, view;
} BodyPreset;

extern const char *const body_preset_names[]; // Ends with NULL.

// Returns the preset with this name. For any other name, returns the defaults for a body file.
const BodyPreset *find_body_preset(const char *name);

// Checks that a file's raster is a list of bodies.
bool check_body_file(const Raster *raster, Error *error);

// Colours the bodies of a file, from warm for the first to blue for the last.
void give_plain_looks(Bodies bodies);

// Returns the width of a view, centred on the origin, that shows most of the bodies.
double fitting_view(Bodies bodies);
