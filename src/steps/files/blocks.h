// Nodes that have a sample for each block of 4x4 pixels. Their images lie as plane_section says,
// and the layout is that of one file's level.
#pragma once

#include "graph/graph.h"

const Node *block_node(Graph *graph, Image image, const Layout *layout);
const Node *block_faults_node(Graph *graph, Image image, const Layout *layout);
