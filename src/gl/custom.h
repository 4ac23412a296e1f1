// OpenGL for programs that are not ours: their uniforms, masks and long runs.
#pragma once

#include "base/text.h"
#include "gl/surface.h"

// ---- Programs ----

typedef struct CustomProgram CustomProgram;

typedef struct {
  const char *vertex, *fragment; // Or else NULL, and
  const char *compute;
  // Uniforms keep their values, so only callers that set the same ones may share a program.
  const char *sharing;
} CustomSource;

// The first error of a compiler or linker.
typedef struct {
  bool in_vertex;
  int line; // Of the source, from 1; 0 when the log does not say.
  Line message;
} Diagnosis;

typedef struct {
  char name[128]; // Without [0].
  char kind;      // 'f', 'i', 'u', 'b', 'm' for a matrix, 's' for sampler2D; 0 for any other.
  bool array;
  int components, count;
  int location, unit;
  unsigned type;
} Uniform;

// The context owns the program, which is valid until the next call. On failure it is NULL, and the
// diagnosis says why. Its samplers start with no image.
CustomProgram *gl_custom_program(Gl *gl, CustomSource source, Diagnosis *diagnosis);

// The uniforms that linking left. NULL past the last, or when there is none of that name.
const Uniform *gl_uniform_at(const CustomProgram *program, int index);
const Uniform *gl_uniform_named(const CustomProgram *program, const char *name);

enum { MAX_UNIFORM_VALUES = 1024 };

// A NULL uniform is passed over. Values that do not fill an element are dropped.
void gl_set_uniform(const CustomProgram *program, const Uniform *uniform, const double *values,
                    int count);
void gl_set_sampler(const Uniform *uniform, const Texture *surface);

// ---- Drawing ----

typedef struct {
  const CustomProgram *program;
  Texture *target;
  int width, height;
  Texture *depth; // From gl_draw_mask; may be NULL. Fragment programs only.
  Texture
      *alarm; // A TEXELS_BYTES surface at least as large, which keeps the largest second output.
} CustomDraw;

void gl_draw_custom(CustomDraw draw);

// Marks a TEXELS_DEPTH surface where the mask's red is at least 0.5.
bool gl_draw_mask(Gl *gl, Texture *mask, Texture *depth, Error *error);

bool gl_alarm_was_raised(Texture *alarm, bool *raised, Error *error);

// ---- Long runs ----

enum { WATCHED_PASSES = 32 };

// Counts changed pixels pass by pass, with occlusion queries that are read long after they were
// issued. Once a pass changes nothing, the device itself skips the later ones. A zeroed one is new.
typedef struct {
  unsigned queries[WATCHED_PASSES];
  int64_t passes;
} Watch;

// These two enclose a fragment pass.
void gl_watch_begin(const Watch *watch);
bool gl_watch_end(Gl *gl, Watch *watch, Texture *before, Texture *after, int channels,
                  Error *error);

// Whether the pass `lag` before the last changed nothing.
bool gl_watch_is_settled(const Watch *watch, int lag);
void gl_watch_free(Watch *watch);
