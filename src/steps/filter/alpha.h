// Premultiplied alpha. Steps use it internally, and always pass on straight alpha.
#pragma once

#include "plan/image.h"

// Both do nothing to an image without alpha.
void premultiply(Graph *graph, Image *image);
void unpremultiply(Graph *graph, Image *image);

// Premultiplies for an output file. Colours that were premultiplied in an input file get their
// original values back, even where alpha is 0.
void restore_premultiplied(Graph *graph, Image *image);

// For weighted means. weigh_node multiplies by alpha, or by a tiny minimum weight if alpha is
// smaller. unweigh_node divides a sum by the total weight. If `hole_below` is positive, a total
// below it gives NaN.
const Node *weigh_node(Graph *graph, const Node *value, const Node *alpha);
const Node *unweigh_node(Graph *graph, const Node *sum, const Node *total, float hole_below);

// A result pixel becomes a hole (NaN) if less than this fraction of its inputs have values, because
// their mean would be mostly rounding error.
#define LEAST_KNOWN_SHARE 1e-3f
