#pragma once

#include "graph/graph.h"

#define MAX_SIGMA 1024

// Adds the nodes of a Gaussian blur, and returns the last.
const Node *add_blur(Graph *graph, const Node *input, double sigma);
