// The nodes of cellular noise that describe a pixel's own cell.
#pragma once

#include "plan/image.h"

#include "device/cpu/glsl.h"

#include "noise/lib/sites.glsl"

// In both, `node` has the noise's table, picture, warp fields and defines.

// The sum of the octaves of feature=border.
const Node *add_cell_borders(Graph *graph, const Sites *noise, Node node);

// Adds .id, .uv and .center of the first octave. A globe has only .id.
void add_cell_fields(Graph *graph, const Sites *noise, Node node, bool on_sphere, Image *image);
