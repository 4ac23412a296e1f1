// Colour that is weighted by alpha. Between steps it never is.
#pragma once

#include "steps/image.h"

// What a file holds: the choices of an alpha= key.
enum { ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED };
#define ALPHA_CHOICES "straight", "premultiplied"

// Each leaves an image without alpha as it is.
void premultiply(Graph *graph, Image *image);
void unpremultiply(Graph *graph, Image *image);

// Applies a weighted mean of pixels to every channel. With `weighted`, a pixel's colour counts by
// its alpha.
void filter_image(Graph *graph, Image *image, Filter filter, bool weighted);
