// Draws a preview.
#pragma once

#include "device/gl/drawing.h"

#include "device/cpu/glsl.h"

#include "preview/lib/params.glsl"

// The first input of each map of a preview's node. The height follows the colour.
enum { COLOUR_INPUT = 0, ORM_INPUT = 4, NORMAL_INPUT = 7 };

// The node's data.
typedef struct {
  Scene scene;
  const char *shader;
  Sampling sampling;
} Preview;

// Bytes for each pixel of the material's three textures, with their mipmaps.
enum { PREVIEW_BYTES = 3 * 22 };

void preview_render(Workspace *space);
