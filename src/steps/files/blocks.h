// Nodes with one sample for each block of 4x4 pixels: the encoded block, or the flags of
// files/faults.glsl. The image's sections must be placed as plane_section describes. `layout`
// describes one level of one file.
#pragma once

#include "graph/graph.h"

const Node *block_node(Graph *graph, Image image, const Layout *layout);
const Node *block_faults_node(Graph *graph, Image image, const Layout *layout);
