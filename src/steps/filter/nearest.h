// The exact Euclidean distance transform. A pixel is marked if it is at least 0.5.
#pragma once

#include "plan/image.h"

enum { FARTHEST_MARK = 30000 }; // Squared distances stay within an int.

// The distance to the nearest mark, in pixels and at most `far`. `inverted` marks the other pixels.
const Node *distance_node(Graph *graph, const Node *input, int far, bool inverted);

// The column and row of the nearest mark within the picture, as red and green. `marks` is 0 or 1,
// and the picture's diagonal must be at most FARTHEST_MARK.
Image nearest_places(Graph *graph, const Node *marks);
