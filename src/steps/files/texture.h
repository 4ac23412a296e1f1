// Plans a DDS or KTX2 output: its codec, its channels and its mipmaps.
#pragma once

#include "plan/step.h"

// The values of codec= and mips=. Either may be AUTO.
typedef struct {
  int codec;
  int64_t mips;
} TextureKeys;

// Refuses keys that contradict each other or the format. `usage` is the value of usage=, and
// `encoding->depth` is that of depth=, or 0. If a block codec is named, this sets the depth to 8,
// so that --depth does not apply.
bool texture_check_keys(TextureKeys keys, Usage usage, Encoding *encoding, Error *error);

// Returns the usage with which an image of the given usage is stored. GPUs have sRGB formats only
// at 8 bits, and none with one or two channels.
Usage texture_usage(TextureKeys keys, int depth, Usage usage);

// Adds the output's levels, and warns about anything that the texture cannot store.
bool texture_add_levels(Plan *plan, TextureKeys keys, Output *output, Error *error);

// Adds the nodes of each level, and sets the output's `levels`, `texture` and `faults`.
void add_mipmaps(Graph *graph, Output *output, Layout layout);

// Nodes with one sample for each block of 4x4 pixels: the encoded block, or the flags of
// files/faults.glsl. The image's sections must be placed as plane_section describes. `layout`
// describes one level of one file.
const Node *block_node(Graph *graph, Image image, const Layout *layout);
const Node *block_faults_node(Graph *graph, Image image, const Layout *layout);
