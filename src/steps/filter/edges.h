// Filtering an image that does not tile in a job that is seamless, such as a photo. The image is
// repeated there, so a filter would mix its opposite edges. To prevent that, each copy is padded
// with its own edge pixels, filtered, and cropped again.
#pragma once

#include "graph/graph.h"

// Adds a local node that reads the neighbours of each pixel of its last input. If that input needs
// padding, all the inputs are padded and the result is cropped.
const Node *add_filter_node(Graph *graph, Node node);

// The three parts of add_filter_node, for a filter that has several nodes. needed_margin returns 0
// for an axis that needs no padding. add_margin and remove_margin leave such an axis unchanged.
Size needed_margin(const Graph *graph, const Node *input, Size reach);
const Node *add_margin(Graph *graph, const Node *input, Size margin);
const Node *remove_margin(Graph *graph, const Node *filtered, Size margin);
