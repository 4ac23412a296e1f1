// OpenGL for programs that are not ours: their uniforms, masks and long runs.
#pragma once

#include "base/text.h"
#include "device/gl/drawing.h"

// ---- Programs ----

typedef struct Program Program;

typedef struct {
  const char *vertex, *fragment; // Or else NULL, and
  const char *compute;
} ProgramSource;

// The first error of a compiler or linker.
typedef struct {
  bool in_vertex;
  int line;           // Of the source, from 1; 0 when the log does not say.
  char message[1500]; // It may have several lines.
} Diagnosis;

// NULL when there is none with that key. The context owns the program, which lasts until a few
// hundred others have been used.
Program *gl_find_program(Gl *gl, uint64_t key);

// Compiles and keeps one. On failure it is NULL, and the diagnosis says why.
Program *gl_build_program(Gl *gl, uint64_t key, ProgramSource source, Diagnosis *diagnosis);

// ---- Uniforms ----

typedef struct {
  char name[128]; // Without [0].
  char kind;      // 'f', 'i', 'u', 'b', 'm' for a matrix, 's' for sampler2D; 0 for any other.
  bool array;
  int components, count;
  int location, unit;
} Uniform;

// Call before the others. It lists the program's uniforms.
bool gl_prepare_uniforms(Program *program, Error *error);

// The uniforms that linking left. NULL past the last, or when there is none of that name.
const Uniform *gl_uniform_at(const Program *program, int index);
const Uniform *gl_uniform_named(const Program *program, const char *name);

enum { MAX_UNIFORM_VALUES = 1024 };

// A NULL uniform is passed over. Values that do not fill an element are dropped.
void gl_set_uniform(const Program *program, const Uniform *uniform, const double *values,
                    int count);

// Sets one element of an array of vec3, if the program has it.
void gl_set_element(const Program *program, const char *array, int index, const double values[3]);

// The texture is filtered as its shape says.
void gl_set_sampler(const Uniform *uniform, const Texture *texture);
void gl_clear_samplers(const Program *program);

// Zeros leave it to the texture's shape.
typedef struct {
  enum { FILTER_OWN, FILTER_NEAREST, FILTER_LINEAR, FILTER_MIPMAP, FILTERS } filter;
  enum { WRAP_OWN, WRAP_CLAMP, WRAP_REPEAT, WRAP_MIRROR, WRAPS } wrap;
} Filtering;

// After gl_set_sampler. It does nothing unless both are given.
void gl_set_filtering(Gl *gl, const Uniform *uniform, Filtering filtering);

// ---- Drawing ----

// A zeroed one has not been measured.
typedef struct {
  double ms_per_cost;
  double untimed_ms; // The work that the program has been given since it was.
} Pace;

typedef struct {
  const Program *program;
  Pace *pace; // A new one, wherever the work for each pixel may differ from that before.
  Texture *target;
  Size size;
  Texture *depth; // From gl_draw_mask; may be NULL. Fragment programs only.
  Texture *alarm; // Of TEXELS_BYTES, and at least as large. It keeps the largest second output.
} CustomDraw;

void gl_draw_custom(Gl *gl, CustomDraw draw);
bool gl_program_computes(const Program *program);

// Gives a texture of TEXELS_DEPTH that lets pixels through where the mask's red is at least 0.5.
Field gl_draw_mask(Workspace *space, Field mask);

bool gl_alarm_was_raised(Workspace *space, Field alarm);

// ---- Long runs ----

enum { WATCHED_PASSES = 32 };

// Counts changed pixels pass by pass, with occlusion queries that are read long after they were
// issued. Once a pass changes nothing, the device itself skips the later ones. A zeroed one is new.
typedef struct {
  unsigned queries[WATCHED_PASSES];
  int64_t passes;
  Field unwritten;
} Watch;

// These two enclose a fragment pass.
void gl_watch_begin(const Watch *watch);
void gl_watch_end(Workspace *space, Watch *watch, Field before, Field after, int channels);

// Whether the pass `lag` before the last changed nothing.
bool gl_watch_is_settled(const Watch *watch, int lag);
void gl_watch_free(Watch *watch);
