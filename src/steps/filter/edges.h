// Filters over a picture that repeats, but whose opposite edges do not meet, such as a photo in a
// seamless job. Each copy of it gets a margin of its own edge pixels, is filtered, and loses that
// margin again.
#pragma once

#include "graph/graph.h"

// Adds a local node whose first input has a reach, with such margins if that input needs them.
const Node *add_filter_node(Graph *graph, Node node);

// The same in parts, for a filter of several nodes. The margin is 0 on each axis that needs none,
// and the others then change nothing.
Size needed_margin(const Graph *graph, const Node *input, Size reach);
const Node *add_margin(Graph *graph, const Node *input, Size margin);
const Node *remove_margin(Graph *graph, const Node *filtered, Size margin);
