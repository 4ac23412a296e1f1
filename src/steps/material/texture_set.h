// A texture set is a file for each map of a material, in one folder.
#pragma once

#include "plan/material.h"
#include "plan/step.h"

// Maps that a step was given. One that was not has no channels.
typedef struct {
  Image albedo, opacity;
  Image maps[MATERIAL_MAPS];
  bool green_is_named; // The name or the tag of the normals' file says where their green points.
} GivenMaps;

// In both functions, `source` is the folder or one of the files, and `reader` is as for
// plan_read_image.

// As Step.find_size: the set's albedo, or else its first other map, gives the size.
bool texture_set_find_size(Plan *plan, const char *source, const void *reader, Error *error);

// The maps that the step's keys give, so that the set may lack them without a warning.
typedef struct {
  bool has_albedo, has_height, has_roughness;
} SetKeys;

// The maps are stretched to the picture's size.
bool texture_set_load(Plan *plan, const char *source, const void *reader, SetKeys keys,
                      GivenMaps *given, Error *error);
