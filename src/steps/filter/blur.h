#pragma once

#include "steps/filter/average.h"

#define MAX_SIGMA 1024

// A Gaussian blur, with one sigma across and one down.
void blur_image(Graph *graph, Image *image, const double sigmas[2], Weighting weighting);
