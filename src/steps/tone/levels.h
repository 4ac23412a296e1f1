#pragma once

#include "plan/image.h"

// Maps the range of the image's colour channels to 0..1. `reduction` measures the range.
void stretch_to_unit_range(Graph *graph, Image *image, const Kernel *reduction);

// The Kernel.examine that `reduction` must have, or call.
bool check_finite_range(const Node *node, const Summary *summaries, Line *warning, Error *error);

// Refuses a level far above 1, such as metres, for a 16-bit file that was scaled to 0..1.
bool check_level(Image image, double level, Error *error);
