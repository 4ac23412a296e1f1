// The textures of a shader's buffers and bindings.
#pragma once

#include "steps/shader/shader.h"

// Set the first three fields, and zero the rest.
typedef struct {
  Workspace *space;
  const ShaderUse *use;
  const SizedTexture *inputs; // The node's inputs, flipped if the dialect needs that.

  PingPong buffers[MAX_PASSES];
  bool has_mipmaps[MAX_PASSES]; // Whether the mipmaps of each buffer's front are current.
  Size largest;                 // The largest width and height of any buffer.
  struct BoundImage *bound;     // One for each binding.
} ShaderImages;

void images_create(ShaderImages *images);

// Clears the buffers that do not persist.
void images_begin_step(ShaderImages *images);

// Binds the images of the pass's samplers, and sets the uniforms that hold their sizes.
void images_bind(ShaderImages *images, int pass, const GlProgram *program);

// Call this after a pass has drawn the back of a buffer, so that later passes read the new content.
void images_swap(ShaderImages *images, int buffer);
