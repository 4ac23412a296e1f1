// Where a node that draws by itself does so: a simulation, a user's shader, a preview. After a
// failure every call does nothing, so a method reads straight down, and is asked only afterwards
// whether it failed.
#pragma once

#include "device/gl/draw.h"
#include "device/gl/stage.h"

// A texture, and the size of it that is in use.
typedef struct {
  Texture *texture;
  Size size;
} Field;

typedef struct Workspace {
  const GlRunner *runner;
  Gl *gl;
  const Launch *launch;
  const Node *node;
  NodeResult *result;
  TextureView inputs[MAX_INPUTS];
  Rect rect;
  int64_t slice;
  Field target; // For a global node, the first cell of an atlas.
  Error *error;
  bool failed;

  Arena arena;
  Buffer textures; // Of Texture *.
} Workspace;

// Like `fail`, unless there has been a failure already.
#define workspace_fail(space, ...)                                                                 \
  do {                                                                                             \
    if (!(space)->failed)                                                                          \
      error_set((space)->error, STATUS_FAILED, __VA_ARGS__);                                       \
    (space)->failed = true;                                                                        \
  } while (0)

static inline bool workspace_computes(const Workspace *space) {
  return space->runner->shader_kind == SHADER_COMPUTE;
}

// These last until the node is drawn. The memory is zeroed, and NULL on failure. A field starts
// undefined.
void *workspace_memory(Workspace *space, size_t count, size_t size);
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

// Each moves all of a field. Reading waits for the device.
void workspace_write(Workspace *space, Field field, const float *texels);
void workspace_read(Workspace *space, Field field, float *texels);

void workspace_close(Workspace *space);

// ---- Feedback ----

// Two fields that passes read and write in turn.
typedef struct {
  Field front; // What was drawn last.
  Field back;
} PingPong;

static inline void ping_pong_swap(PingPong *fields) {
  *fields = (PingPong){fields->back, fields->front};
}

PingPong workspace_ping_pong(Workspace *space, Texels texels, Size size);

// Draws into the back field, and brings it to the front.
void workspace_advance(Workspace *space, PingPong *fields, Draw draw);

// A long run of steps. Set all but `done`.
typedef struct {
  bool (*step)(Workspace *space, void *state); // False ends the run early.
  void *state;
  int64_t steps, done;
} Iteration;

// Goes on until `end` steps are done. It keeps the device's queue short, so that progress is true
// and an interrupt is felt at once. False if it failed, ended early, or is no longer wanted.
bool workspace_iterate(Workspace *space, Iteration *iteration, int64_t end);
