// The chain of ever smaller levels that a texture holds.
#pragma once

#include "graph/graph.h"

// Adds the nodes of each level, and sets the output's `levels`, `level_count`, `texture` and
// `faults`.
void add_mipmaps(Graph *graph, Output *output, Layout layout);
