// A texture set is a folder with a file for each map of a material.
#pragma once

#include "plan/material.h"
#include "plan/step.h"

// Maps that a step was given. One that was not has no channels.
typedef struct {
  Image albedo, opacity;
  Image maps[MATERIAL_MAPS];
} GivenMaps;

// In both functions, `reader` is as for plan_read_image.

// As Step.find_size: the set's albedo, or else its first other map, gives the size.
bool texture_set_find_size(Plan *plan, const char *folder, const void *reader, Error *error);

// The maps that the step's keys give, so that the set may lack them without a warning.
typedef struct {
  bool has_albedo, has_height;
} SetKeys;

// The maps are stretched to the picture's size.
bool texture_set_load(Plan *plan, const char *folder, const void *reader, SetKeys keys,
                      GivenMaps *given, Error *error);
