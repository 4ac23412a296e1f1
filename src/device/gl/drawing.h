// The OpenGL features that users' shaders, previews and sprites need beyond the device table:
// sampled textures, and draws of their own. An algorithm that uses this header must have
// NEEDS_OPENGL. After a failure, the workspace functions do nothing.
#pragma once

#include "device/gl/gl.h"
#include "device/workspace.h"

typedef struct DeviceBuffer DeviceBuffer;

// One pass of one of our kernels: a full-screen quad or sprites into the framebuffer, or a compute
// dispatch into images.
typedef struct {
  const char *shader;  // A file of shaders/. A .comp file needs `groups`.
  const char *kernel;  // Which of that file's kernels; may be NULL if it has only one.
  const char *defines; // Lines to put before the shader's source; may be NULL.
  const Stage *fused;  // If not NULL, the stage whose instructions fill in engine/fused.glsl.
  bool compute;        // Otherwise it is a fragment pass.
  int groups[2];       // The work groups across and down.
  int wraps;           // The axes that wrap, for shaders/lib/map.glsl.
  // An optional vertex shader. The target is then cleared, and `sprites` squares are blended over
  // it in order. The kernel returns their premultiplied colour.
  const char *vertex;
  int sprites;
  const void *params; // In std140 layout.
  size_t params_size;
  View sources[MAX_INPUTS];
  Texture *table;
  Texture *targets[MAX_OUTPUTS]; // A .comp file may have none.
  const DeviceBuffer *stream;    // If not NULL, the .comp file writes here in place of targets.
  Size size;
  double cost; // Per pixel, in the units of Node.cost. Zero means the cost of a light filter.
  ProgressHook progress; // Optional, for a long job of one pass. The hook can stop the pass.
} Draw;

// Sets the parameters in a Draw's initialiser.
#define PARAMS_OF(value) .params = &(value), .params_size = sizeof(value)

// A texture, and the size of the part that is in use.
typedef struct {
  Texture *texture;
  Size size;
} SizedTexture;

static inline Gl *workspace_gl(const Workspace *space) {
  return space->device->context;
}

// For a global node, this is the first cell of an atlas.
static inline SizedTexture workspace_target(const Workspace *space) {
  return (SizedTexture){space->launch->outputs[0], rect_size(space->launch->rect)};
}

// Each returns a texture that lasts until the algorithm ends. Its content is undefined.
SizedTexture workspace_texture(Workspace *space, TextureShape shape);
// This one is for kernels to fetch from.
SizedTexture workspace_data_texture(Workspace *space, Texels texels, Size size);

// A texture for a user's shader to sample, which starts as transparent black.
SizedTexture workspace_image(Workspace *space, TextureShape shape);

static inline Sampling picture_sampling(const Picture *picture) {
  return picture->seamless ? SAMPLING_REPEATED : SAMPLING_CLAMPED;
}

// Runs a pass over all of `target`. It is a compute dispatch if the device `computes` and the draw
// has no vertex shader.
void workspace_draw(Workspace *space, SizedTexture target, Draw draw);

void workspace_write(Workspace *space, SizedTexture target, const float *texels);

// Two textures that passes read and write in turn.
typedef struct {
  SizedTexture front; // What was drawn last.
  SizedTexture back;
} PingPong;

static inline void ping_pong_swap(PingPong *textures) {
  *textures = (PingPong){textures->back, textures->front};
}
