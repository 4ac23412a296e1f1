// The files of a material, for an output whose name has {map}.
#pragma once

#include "plan/image.h"
#include "steps/files/output.h"

enum { MOST_MAP_FILES = 10 };

extern const ParamType param_maps; // unsigned, with a bit for each map that maps= names

typedef struct {
  const char *name; // What {map} stands for.
  Image image;
  OutputOptions options; // With the name filled in, and with only the keys that suit this map.
} MapFile;

// Returns how many files there are, or 0 on failure.
int list_map_files(Graph *graph, const OutputOptions *options, Image material,
                   MapFile files[MOST_MAP_FILES], Error *error);

// The image for a name without {map}. A material gives its albedo; but its height to a .r16, or to
// an engine's raw file, since those are heightmaps.
Image choose_lone_map(Plan *plan, const OutputOptions *options, Image image);

// Replaces {map} in the path.
bool name_map_file(Graph *graph, const char *map, OutputOptions *options, Error *error);
