// Packed maps, which hold occlusion, roughness and metal in their channels. `letters` is as in
// Meaning.packing, and `maps` as in Material.
#pragma once

#include "plan/material.h"

// A map that has no channels gets its default value.
Image pack_maps(Graph *graph, const Image *maps, const char *letters);

// Sets only the maps that have no channels yet.
void unpack_maps(Graph *graph, Image packed, const char *letters, Image *maps);
