// Passes that bring a whole picture back into the plane, repeating or clamping it past its edges.
#pragma once

#include "graph/graph.h"

// One channel of a raster in memory, which must be in place when the pass runs.
Pass load_pass(Graph *graph, const Raster *raster, int channel, bool flip);

// One channel of a pass that draws on the device: the whole picture, or any rectangle of it.
Pass extract_pass(Graph *graph, int plane, bool whole, int channel);

// Adds a pass that only OpenGL can run, and gives its first channels as an image.
Image add_drawn_image(Graph *graph, Pass pass, int channels);

// For such an image that has every slice: its last one, whatever slice is asked for.
Image last_slice(Graph *graph, Image drawn);

// Returns the input's number.
static inline int add_whole_input(Pass *pass, int plane) {
  pass->inputs[pass->input_count] = (Input){.plane = plane, .whole = true};
  return pass->input_count++;
}
