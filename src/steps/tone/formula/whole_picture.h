// The nodes of those functions of a formula that read more than the pixel itself.
#pragma once

#include "plan/image.h"

// Each has one value everywhere, which comes from all the pixels and slices. extreme_node skips
// NaN.
const Node *mean_node(Graph *graph, const Node *values);
const Node *extreme_node(Graph *graph, const Node *values, bool is_highest);

// Interpolates `values` at x, y and z, which each span the picture from 0 to 1. Past its edges the
// picture wraps if it is seamless, and otherwise clamps. If z is NULL, each slice reads itself.
const Node *sample_node(Graph *graph, const Node *values, const Node *const place[3]);

bool check_sampled_size(const Picture *picture, bool has_z, Error *error);
