// One pass of one of our kernels: a full-screen quad or sprites into the framebuffer, or a compute
// dispatch into images.
#pragma once

#include "device/gl/readback.h"
#include "schedule/stage.h"

typedef struct {
  const char *shader;     // A file of shaders/. A .comp file needs `groups`.
  const char *kernel;     // Which of that file's kernels; may be NULL if it has only one.
  const char *defines;    // Lines that stand before it; may be NULL.
  ShaderKind shader_kind; // Not auto.
  int groups[2];
  int wraps; // For shaders/lib/map.glsl.
  // Optional: the target is cleared, and this shader's squares are laid over it in order. The
  // kernel gives their colour, multiplied by its alpha.
  const char *vertex;
  int sprites;
  const void *params; // In std140 layout.
  size_t params_size;
  TextureView sources[MAX_INPUTS];
  Texture *table;
  Texture *targets[MAX_OUTPUTS]; // A .comp file may have none.
  Readback *stream; // Or else that file writes here, between gl_begin_readback and gl_end_readback.
  Size size;
  double cost; // Of each of those pixels, as a node's. Zero stands for that of a light filter.
  ProgressHook progress; // Optional, for a pass that is all of a long job. It can stop the pass.
} Draw;

// For a Draw.
#define PARAMS_OF(value) .params = &(value), .params_size = sizeof(value)

// Queues the pass, compiling its program on first use.
bool gl_draw(Gl *gl, const Draw *draw, Error *error);
