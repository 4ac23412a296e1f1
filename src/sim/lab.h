// Where a simulation runs. After a failure every call does nothing, so a model reads as its method,
// and is asked only afterwards whether it failed.
#pragma once

#include "graph/graph.h"

// A grid on the device.
typedef struct {
  Texture *texture;
  int width, height;
} Field;

// A zeroed one needs only its first two fields.
typedef struct {
  const Render *render;
  Error *error;
  bool failed;
  Arena arena;
  Buffer textures; // Of Texture *.
} Lab;

// These last until lab_close. The memory is zeroed, and NULL on failure. A field starts undefined.
void *lab_memory(Lab *lab, size_t count, size_t size);
Field lab_field(Lab *lab, Texels texels, int64_t width, int64_t height);
Field lab_picture_field(Lab *lab, Texels texels);

// Runs a pass over all of `target`. The stage is the run's, unless the draw has a vertex shader.
void lab_draw(Lab *lab, Field target, Draw draw);

// For a Draw.
#define PARAMS_OF(value) .params = &(value), .params_size = sizeof(value)

// Each moves all of a TEXELS_VEC4 field. Reading waits for the device.
void lab_write(Lab *lab, Field field, const float *texels);
void lab_read(Lab *lab, Field field, float *texels);

void lab_blow_up(Lab *lab); // Fails, for values that are no longer finite.
bool fail_blown_up(Error *error);

void lab_close(Lab *lab);

static inline bool lab_computes(const Lab *lab) {
  return lab->render->stage == STAGE_COMPUTE;
}

// Two fields that a pass reads and writes in turn.
typedef struct {
  Field now, spare;
} Pair;

// Draws into the spare field, which becomes the present one.
void lab_advance(Lab *lab, Pair *pair, Draw draw);
Pair lab_pair(Lab *lab, Texels texels, int64_t width, int64_t height);
