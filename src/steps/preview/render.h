// Draws a preview.
#pragma once

#include "gl/workspace.h"

#include "cpu/glsl.h"

#include "scene/params.glsl"

// The first input of each map of a preview's node. The height follows the colour, and simple
// shading has those two alone.
enum { COLOUR_INPUT = 0, ORM_INPUT = 4, NORMAL_INPUT = 7 };

// The node's data.
typedef struct {
  Scene scene;
  const char *shader;
  Sampling sampling;
  bool physical;
  bool green_down; // Of the normal map.
} Preview;

// Bytes for each pixel of one texture of the material, with its mipmaps.
enum { PREVIEW_MAP_BYTES = 22 };

void preview_render(Workspace *space);
