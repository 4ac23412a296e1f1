// What many steps do with images.
#pragma once

#include "graph/graph.h"

static inline Image grey_image(const Node *node) {
  return (Image){.channels = 1, .nodes = {node}};
}

// The channels before alpha.
static inline int colour_channels(Image image) {
  return image.channels == 4 ? 3 : image.channels;
}

// Red, green or blue; grey is all three.
static inline const Node *colour_node(Image image, int channel) {
  return image.nodes[image.channels == 1 ? 0 : channel];
}

// Returns the input's number.
static inline int add_input(Node *node, const Node *input) {
  node->inputs[node->input_count] = (Input){input};
  return node->input_count++;
}

// For an input that says where or how much.
static inline void add_steering_input(Node *node, const Node *input) {
  node->inputs[add_input(node, input)].steers = true;
}

const Node *constant_node(Graph *graph, double value);
const Node *constant_of_size(Graph *graph, double value, Size size);
bool is_constant_node(const Node *node);
const Node *luma_node(Graph *graph, Image image);

// An image without alpha has an alpha of 1.
const Node *alpha_node(Graph *graph, Image image);

// Whether its alpha may be other than 1.
bool has_transparency(Image image);

// Whether it has an alpha that says how much of each pixel its colour covers.
static inline bool has_coverage(Image image) {
  return image.channels == 4 && usage_is_light(image.meaning.usage) &&
         !image.meaning.independent_alpha;
}

// Whether it has one channel, or comes from a file whose red, green and blue are equal.
bool is_grey(Image image);

// Red, green, blue or alpha, or the luma, as grey data.
Image channel_image(Graph *graph, Image image, int channel);
Image luma_image(Graph *graph, Image image);

// Positions across in red, and down in green.
Image place_image(Graph *graph, const Node *across, const Node *down);

// `name` must last as long as the graph.
void add_field(Graph *graph, Image *image, const char *name, Image field);

// Gives a step that lays tiles or stamps its fields .id and .uv.
void add_tile_fields(Graph *graph, Image *image, const Node *ids, const Node *across,
                     const Node *down);

// For a step that maps an image's values to others. Colour stays colour, but the results are no
// longer normals, ids or measurements.
void forget_values(Image *image);

// Such a step: applies a node of one input to each channel but alpha. `node` is given without that
// input.
void map_colours(Graph *graph, Image *image, Node node);

// The first channels of an RGBA node. `measurement` is as a node's.
Image split_channels(Graph *graph, const Node *rgba, int channels, const Node *measurement);

// Gives a reduction each channel as an input, and adds it.
const Node *add_reduction(Graph *graph, Node reduction, Image image);

// What it found over all those channels.
Summary merge_summaries(const Node *reduction, const Summary *summaries);
