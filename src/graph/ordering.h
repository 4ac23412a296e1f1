// Sorts a whole picture. With compute shaders that happens on the device. Otherwise, and for
// volumes and pictures past what the device holds, the values are gathered and the CPU sorts them.
#pragma once

#include "graph/graph.h"

// Gives the plane of the values in order, or of their ranks. `step` names it in messages.
bool add_ordering(Graph *graph, const char *step, bool ranks, int *plane, Error *error);
