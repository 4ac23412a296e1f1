// The nodes of cellular noise that describe a pixel's own cell.
#pragma once

#include "plan/image.h"

#include "device/cpu/glsl.h"

#include "noise/lib/sites.glsl"

// Cellular noise, with the fields of its first octave's cells. `node` is the noise's node for any
// feature but the border. On a sphere, the only field is the id.
Image cellular_image(Graph *graph, const Sites *noise, Node node, bool on_sphere);
