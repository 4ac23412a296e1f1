#pragma once

#include "graph/graph.h"

#define MAX_SIGMA 1024

// Adds the passes of a Gaussian blur, and returns the blurred plane.
int add_blur(Graph *graph, int plane, double sigma);
