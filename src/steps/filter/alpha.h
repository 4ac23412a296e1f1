// Colour that is weighted by alpha. Between steps it never is.
#pragma once

#include "plan/image.h"

// Each leaves an image without alpha as it is.
void premultiply(Graph *graph, Image *image);
void unpremultiply(Graph *graph, Image *image);

// As premultiply, for a file. Colours that were read premultiplied get their own values back, even
// where alpha is 0.
void restore_premultiplied(Graph *graph, Image *image);

// For a weighted mean: the first counts no alpha as less than a tiny weight. The second divides the
// sum by the total of the weights, and gives NaN where that is less than `hole_below`, unless that
// is 0.
const Node *weigh_node(Graph *graph, const Node *value, const Node *alpha);
const Node *unweigh_node(Graph *graph, const Node *sum, const Node *total, float hole_below);
