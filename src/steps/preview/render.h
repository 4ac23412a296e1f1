// Draws a preview.
#pragma once

#include "device/gl/drawing.h"

#include "device/cpu/glsl.h"

#include "preview/lib/params.glsl"

// The inputs are one channel each: the colour, the height and the ORM map; then the normals, if the
// preview has them; and then, if it has glow, the packed emission and the opacity.
enum { COLOUR_INPUT = 0, HEIGHT_INPUT = 3, ORM_INPUT = 4, NORMAL_INPUT = 7 };

// A node has too few inputs for three more channels, so sRGB emission is 8 bits each of one float.
static inline float pack_emission(const float colour[3]) {
  float packed = 0;
  for (int i = 0; i < 3; i++)
    packed = 256 * packed + floorf(255 * fminf(fmaxf(colour[i], 0), 1) + 0.5f);
  return packed;
}

// The node's data.
typedef struct {
  Scene scene;
  const char *shader;
  Sampling sampling;
  bool has_normals;
  bool has_glow; // Emission or opacity.
} Preview;

enum { PREVIEW_TEXTURE_BYTES = 22 }; // For each pixel of one map, with its mipmaps.

// What the tracer samples. The workspace owns the textures.
typedef struct {
  View colours, normals, orm, reflectance, glow;
} PreviewTextures;

PreviewTextures preview_draw_textures(Workspace *space, const Preview *preview, const View *inputs,
                                      Size size);
void preview_draw_view(Workspace *space, const Preview *preview, PreviewTextures textures,
                       SizedTexture target, ProgressHook progress);

// The node's algorithm, which does both.
void preview_render(Workspace *space);
