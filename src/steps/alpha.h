// Colour that is weighted by alpha. Between steps it never is.
#pragma once

#include "graph/graph.h"

// What a file holds: the choices of an alpha= key.
enum { ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED };
#define ALPHA_CHOICES "straight", "premultiplied"

// Each leaves an image without alpha as it is.
void premultiply(Graph *graph, Image *image);
void unpremultiply(Graph *graph, Image *image);

// Any weighted mean of a channel's pixels.
typedef struct {
  const Node *(*apply)(Graph *graph, const Node *input, const void *context);
  const void *context;
} Filter;

// Applies it to every channel. With `weighted`, a pixel's colour counts by its alpha.
void filter_image(Graph *graph, Image *image, Filter filter, bool weighted);
