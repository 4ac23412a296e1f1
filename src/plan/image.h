// Operations on images that many steps share.
#pragma once

#include "graph/graph.h"

static inline Image grey_image(const Node *node) {
  return (Image){.channels = 1, .nodes = {node}};
}

// The number of channels, not counting alpha.
static inline int colour_channels(Image image) {
  return image.channels == 4 ? 3 : image.channels;
}

// The node for red, green or blue. A grey image gives its one node for all three.
static inline const Node *colour_node(Image image, int channel) {
  return image.nodes[image.channels == 1 ? 0 : channel];
}

// Returns the input's number.
static inline int add_input(Node *node, const Node *input) {
  node->inputs[node->input_count] = (Input){input};
  return node->input_count++;
}

// Adds a control input, such as a mask or a displacement.
static inline void add_steering_input(Node *node, const Node *input) {
  node->inputs[add_input(node, input)].steers = true;
}

// Returns a copy of a local or pointwise node that is computed tile by tile, and then kept whole. A
// volume's gathers hold only one slice at a time, so its node is returned unchanged.
const Node *keep_whole(Graph *graph, const Node *node);

const Node *constant_node(Graph *graph, double value);
const Node *constant_of_size(Graph *graph, double value, Size size);
bool is_constant_node(const Node *node);
const Node *luma_node(Graph *graph, Image image);

// An image without alpha has an alpha of 1.
const Node *alpha_node(Graph *graph, Image image);

// Whether the image's alpha may be other than 1.
bool has_transparency(Image image);

// Whether the image's alpha means coverage of its colour, rather than unrelated data.
static inline bool has_coverage(Image image) {
  return image.channels == 4 && usage_is_light(image.meaning.usage) &&
         !image.meaning.independent_alpha;
}

// Whether the fourth channel says where the image is, whatever its usage.
static inline bool has_outline(Image image) {
  return image.channels == 4 && !image.meaning.independent_alpha;
}

// The channel that gives an image's outline: the alpha of a cut-out, and otherwise the luma.
const Node *shape_node(Graph *graph, Image image);

// Whether the image has one channel, or comes from a file whose red, green and blue are equal.
bool is_grey(Image image);

// These give one channel, or the luma, as a grey image with the usage "data".
Image channel_image(Graph *graph, Image image, int channel);
Image luma_image(Graph *graph, Image image);

// An image of coordinates: x in red and y in green.
Image place_image(Graph *graph, const Node *across, const Node *down);

// Replaces any field of the same name. `name` must last as long as the graph.
void add_field(Graph *graph, Image *image, const char *name, Image field);

// For a field that jumps from one tile to the next, and so must not be averaged across them.
void add_tile_field(Graph *graph, Image *image, const char *name, Image field, const Node *ids);

// Adds the fields .id and .uv, for a step that lays tiles or stamps.
void add_tile_fields(Graph *graph, Image *image, const Node *ids, const Node *across,
                     const Node *down);

// Call this in a step that remaps an image's values. Colour stays colour, but normals, ids and
// measurements become plain data.
void forget_values(Image *image);

// Calls forget_values, and applies `node` to each channel except alpha. Each channel in turn
// becomes the node's only input.
void map_colours(Graph *graph, Image *image, Node node);

// Splits the first `channels` channels of an RGBA node into an image. `measurement` becomes each
// new node's Node.measurement.
Image split_channels(Graph *graph, const Node *rgba, int channels, const Node *measurement);

// A copy of the node that is computed only once the reduction `check` has passed.
static inline const Node *after_check(Graph *graph, const Node *node, const Node *check) {
  return split_channels(graph, node, 1, check).nodes[0];
}

// Adds a reduction whose inputs are the image's channels.
const Node *add_reduction(Graph *graph, Node reduction, Image image);

// Makes the run report the range, mean and deviation of each of the image's channels.
void add_report(Graph *graph, ReportKind kind, Image image);

// Combines a reduction's summaries of all its channels into one.
Summary merge_summaries(const Node *reduction, const Summary *summaries);
