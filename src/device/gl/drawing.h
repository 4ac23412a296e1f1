// What users' shaders, previews and sprites need of OpenGL beyond a device: textures that are
// sampled, and draws of their own. An algorithm that calls these has NEEDS_OPENGL. After a failure
// they do nothing.
#pragma once

#include "device/gl/draw.h"
#include "device/workspace.h"

// A texture, and the size of it that is in use.
typedef struct {
  Texture *texture;
  Size size;
} Field;

static inline ShaderKind gl_shader_kind(const Device *device) {
  return device->computes ? SHADER_COMPUTE : SHADER_FRAGMENT;
}

static inline TextureView texture_view(View view) {
  return (TextureView){view.buffer, (int)view.x, (int)view.y};
}

static inline Gl *workspace_gl(const Workspace *space) {
  return space->device->context;
}

static inline TextureView workspace_input(const Workspace *space, int index) {
  return texture_view(space->launch->inputs[index]);
}

// For a global node, this is the first cell of an atlas.
static inline Field workspace_target(const Workspace *space) {
  return (Field){space->launch->outputs[0], rect_size(space->launch->rect)};
}

// These last until the algorithm ends. Their content is undefined.
Field workspace_texture(Workspace *space, TextureShape shape);
Field workspace_field(Workspace *space, Texels texels, Size size); // For kernels to fetch from.

// A texture for a user's shader to sample, which starts as transparent black.
Field workspace_image(Workspace *space, TextureShape shape);

static inline Sampling picture_sampling(const Picture *picture) {
  return picture->seamless ? SAMPLING_REPEATED : SAMPLING_CLAMPED;
}

// Runs a pass over all of `target`. The kind of shader is the run's, unless the draw has a vertex
// shader.
void workspace_draw(Workspace *space, Field target, Draw draw);

void workspace_write(Workspace *space, Field field, const float *texels);

// Two fields that passes read and write in turn.
typedef struct {
  Field front; // What was drawn last.
  Field back;
} PingPong;

static inline void ping_pong_swap(PingPong *fields) {
  *fields = (PingPong){fields->back, fields->front};
}
