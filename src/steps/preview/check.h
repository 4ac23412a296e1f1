// Warns of maps that cannot be what a physically based preview takes them for.
#pragma once

#include "graph/graph.h"

typedef enum { MAP_COLOUR, MAP_HEIGHT, MAP_ORM, MAP_NORMAL } MapKind;

// Adds a reduction that looks at the map, and needs the check before it, which may be NULL.
const Node *preview_check_map(Graph *graph, MapKind kind, Image map, const Node *before);
