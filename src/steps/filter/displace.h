// Nodes that read one channel at an offset from each pixel, with bilinear interpolation.
#pragma once

#include "steps/filter/average.h"

enum { FARTHEST_DISPLACEMENT = 4096 };

// The offset is the same everywhere, in pixels rightward and downward.
const Node *shift_node(Graph *graph, const Node *input, double right, double down);

// The offset is (2v - 1) * pixels, where v is red and green of `by`, clamped to 0..1.
const Node *displace_node(Graph *graph, const Node *input, double pixels, Image by,
                          Interpolation interpolation);
