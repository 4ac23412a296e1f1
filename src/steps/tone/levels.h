#pragma once

#include "plan/image.h"

// Maps the range of the image's colour channels, as that reduction finds it, to 0..1.
void stretch_to_unit_range(Graph *graph, Image *image, const Kernel *reduction);

// What such a reduction must examine.
bool check_finite_range(const Node *node, const Summary *summaries, Line *warning, Error *error);

// Refuses a level in metres, or the like, for an image of 16 bits that has been read as 0..1.
bool check_level(Image image, double level, Error *error);
