// --noise blue
#pragma once

#include "base/random.h"
#include "graph/graph.h"

// Each slice holds every value (rank + 0.5) / pixels once. Returns NULL for too large a picture.
const Node *add_blue_noise(Graph *graph, Random random, Error *error);
