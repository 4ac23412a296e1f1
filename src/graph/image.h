// What steps do with images: name them, and bring them to the channels that they need.
#pragma once

#include "graph/graph.h"

static inline Image grey_image(int plane) {
  return (Image){.channels = 1, .planes = {plane}};
}

// The channels before alpha.
static inline int colour_channels(Image image) {
  return image.channels == 4 ? 3 : image.channels;
}

// Red, green or blue; grey is all three.
static inline int colour_plane(Image image, int channel) {
  return image.planes[image.channels == 1 ? 0 : channel];
}

void name_image(Graph *graph, const char *name, Image image);

// Finds the latest image of that name, and counts it as taken. An unknown name is refused.
bool take_image(Graph *graph, const char *name, Image *image, Error *error);

// Each returns a plane.
int constant_plane(Graph *graph, double value);
int luma_plane(Graph *graph, Image image);

// Runs a kernel of one input on each channel but alpha. `params` must last as long as the graph.
void map_colours(Graph *graph, Image *image, const Kernel *kernel, const void *params);
