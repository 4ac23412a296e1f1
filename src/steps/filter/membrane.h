// Fills holes with the smoothest surface that meets their edges, which solves Laplace's equation.
#pragma once

#include "plan/image.h"

// `is_known` is 1 where the values stay, and 0 in the holes. The job fails if a known value is not
// finite.
const Node *membrane_node(Graph *graph, const Node *values, const Node *is_known);
