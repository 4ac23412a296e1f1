#pragma once

#include "steps/image.h"

// Maps the range that a reduction finds, over all its inputs, to 0..1.
void add_measured_levels(Graph *graph, Image *image, const Node *range);
