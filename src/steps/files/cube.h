// The nodes of a cube map. Its six faces lie below one another in one picture.
#pragma once

#include "plan/image.h"

enum { MAX_CUBE_SIDE = 8192 };

// Projects an equirectangular picture onto faces of that side.
void make_cube(Graph *graph, Image *image, int64_t side);

// Makes the faces equal along the edges where they meet.
const Node *join_cube_edges(Graph *graph, const Node *faces);
