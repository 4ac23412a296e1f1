// A texture set is a folder with a file for each map of a material.
#pragma once

#include "plan/material.h"
#include "plan/step.h"

// Maps that a step was given. One that was not has no channels.
typedef struct {
  Image albedo, opacity;
  Image maps[MATERIAL_MAPS];
} GivenMaps;

// The bytes that `reader` must point to. Each map's file is read under one of their addresses.
enum { SET_READER_BYTES = 16 };

// As Step.find_size: the set's albedo, or else its first other map, gives the size.
bool texture_set_find_size(Plan *plan, const char *folder, const char *reader, Error *error);

// The maps are stretched to the picture's size.
bool texture_set_load(Plan *plan, const char *folder, const char *reader, GivenMaps *given,
                      Error *error);
