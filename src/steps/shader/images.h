// The textures of a shader's buffers and bindings.
#pragma once

#include "steps/shader/shader.h"

// Set the first three, and zero the rest.
typedef struct {
  Workspace *space;
  const ShaderUse *use;
  const Field *inputs; // The node's, the dialect's way up.

  PingPong buffers[MAX_PASSES];
  bool has_mipmaps[MAX_PASSES]; // Of a buffer's front, as it is now.
  Size largest;                 // Of the buffers.
  struct BoundImage *bound;     // By binding.
} ShaderImages;

void images_create(ShaderImages *images);

// Clears the buffers that do not persist.
void images_begin_step(ShaderImages *images);

// Gives the samplers of that pass their images, and tells it their sizes.
void images_bind(ShaderImages *images, int pass, const Program *program);

// After a pass has drawn the back of a buffer: makes that what later passes read.
void images_swap(ShaderImages *images, int buffer);
