// The chain of ever smaller levels that a texture holds.
#pragma once

#include "graph/graph.h"

// Adds the nodes of each level, and gives the output its levels, its layout and its faults.
void add_mipmaps(Graph *graph, Output *output, Layout layout);
