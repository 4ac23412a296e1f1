// Plans a DDS or KTX2 output: its codec, its layout, its channels and its mipmaps.
#pragma once

#include "steps/files/coverage.h"
#include "steps/files/game_engine.h"

// Refuses keys that contradict each other or the format, which may be any. If a block codec is
// named, this sets the depth to 8, so that --depth does not apply.
bool texture_check_keys(const OutputOptions *options, Encoding *encoding, Error *error);

// Fills in `output->texture`, and may change the encoding to suit it. `size` is that to which each
// slice is to be resampled; for a cube from a panorama, this changes it.
bool texture_choose(Plan *plan, const OutputOptions *options, Output *output, Size *size,
                    Error *error);

// Returns the usage with which an image of the given usage is stored. GPUs have sRGB formats only
// at 8 bits, and none with one or two channels.
Usage texture_usage(Codec codec, int depth, Usage usage);

// Adds the output's levels, and warns about anything that the texture cannot store. `unresized` is
// the output before size= was applied, whose coverage the levels keep.
void texture_add_levels(Plan *plan, const OutputOptions *options, const Output *unresized,
                        Output *output);

// Adds the nodes of each level, and sets the output's `levels` and `faults`. `first` is the first
// level, laid out as in lay_out.h.
void add_mipmaps(Graph *graph, Image first, Coverage coverage, Output *output);

// Nodes with one sample for each block of 4x4 pixels: the encoded block, or the flags of
// files/faults.glsl. The image's sections must be placed as plane_section describes. `layout`
// describes one level of one file.
const Node *block_node(Graph *graph, Image image, const Layout *layout);
const Node *block_faults_node(Graph *graph, Image image, const Layout *layout);
