// --noise blue
#pragma once

#include "base/random.h"
#include "graph/graph.h"

// Each slice has (rank + 0.5) / pixels once for every rank. NULL for a picture that is too large.
const Node *add_blue_noise(Graph *graph, Random random, Error *error);
