// OpenGL for users' shaders: their programs, uniforms, masks and iterated passes.
#pragma once

#include "base/text.h"
#include "device/gl/drawing.h"

// ---- Programs ----

typedef struct GlProgram GlProgram;

typedef struct {
  const char *vertex, *fragment; // Both NULL for a compute program.
  const char *compute;
} ProgramSource;

// The first error of a compiler or linker.
typedef struct {
  bool in_vertex;
  int line;           // Counted from 1; 0 if the log gives no line.
  char message[1500]; // It may have several lines.
} Diagnosis;

// Returns the cached program with that key, or NULL. The context owns the program, which stays
// valid until a few hundred others have been used.
GlProgram *gl_find_program(Gl *gl, uint64_t key);

// Compiles and caches a program. On failure it returns NULL, and fills in the diagnosis.
GlProgram *gl_build_program(Gl *gl, uint64_t key, ProgramSource source, Diagnosis *diagnosis);

// ---- Uniforms ----

typedef struct {
  char name[128]; // Without [0].
  char kind;      // 'f', 'i', 'u', 'b', 'm' for a matrix, 's' for sampler2D; 0 for any other.
  bool array;
  int components, count;
  int location, unit;
} Uniform;

// Lists the program's uniforms. Call this before the other functions of this section.
bool gl_prepare_uniforms(GlProgram *program, Error *error);

// These find the active uniforms. They return NULL past the last one, or if none has that name.
const Uniform *gl_uniform_at(const GlProgram *program, int index);
const Uniform *gl_uniform_named(const GlProgram *program, const char *name);

enum { MAX_UNIFORM_VALUES = 1024 };

// Does nothing if `uniform` is NULL. Trailing values that do not fill an element are ignored.
void gl_set_uniform(const GlProgram *program, const Uniform *uniform, const double *values,
                    int count);

// Sets one element of an array of vec3, if the program has it.
void gl_set_element(const GlProgram *program, const char *array, int index, const double values[3]);

// Binds a texture to a sampler uniform, with the filtering of the texture's shape.
void gl_set_sampler(const Uniform *uniform, const Texture *texture);
void gl_clear_samplers(const GlProgram *program);

// The _OWN values keep the filtering of the texture's shape.
typedef struct {
  enum { FILTER_OWN, FILTER_NEAREST, FILTER_LINEAR, FILTER_MIPMAP, FILTERS } filter;
  enum { WRAP_OWN, WRAP_CLAMP, WRAP_REPEAT, WRAP_MIRROR, WRAPS } wrap;
} Filtering;

// Call this after gl_set_sampler. It does nothing unless both the filter and the wrap are set.
void gl_set_filtering(Gl *gl, const Uniform *uniform, Filtering filtering);

// ---- Drawing ----

// A program's measured speed, which pace.c uses to keep submissions short. Zeros mean unmeasured.
typedef struct {
  double ms_per_cost;
  double untimed_ms; // The estimated time of the passes since the last measurement.
} Pace;

typedef struct {
  const GlProgram *program;
  Pace *pace; // Zero it whenever the work per pixel may have changed.
  Texture *target;
  Size size;
  Texture *depth; // From gl_draw_mask; may be NULL. Fragment programs only.
  Texture *alarm; // TEXELS_BYTES, at least of `size`. It keeps the maximum of the second output.
} CustomDraw;

void gl_draw_custom(Gl *gl, CustomDraw draw);
bool gl_program_computes(const GlProgram *program);

// Returns a texture of TEXELS_DEPTH that lets pixels through where the mask's red is at least 0.5.
SizedTexture gl_draw_mask(Workspace *space, SizedTexture mask);

// Reads the alarm texture back, and returns whether any texel's red is nonzero.
bool gl_alarm_was_raised(Workspace *space, SizedTexture alarm);

// ---- Iterating until nothing changes ----

enum { DETECTOR_QUERIES = 32 };

// Detects whether each pass changed any pixel, with occlusion queries that are read long after they
// were issued. Once a pass changes nothing, the GPU skips the later passes by conditional
// rendering. A zeroed ChangeDetector is ready for use.
typedef struct {
  unsigned queries[DETECTOR_QUERIES];
  int64_t passes;
  SizedTexture unwritten; // The comparison's target, which is never written.
} ChangeDetector;

// These two enclose a fragment pass.
void gl_detector_begin(const ChangeDetector *detector);
void gl_detector_end(Workspace *space, ChangeDetector *detector, SizedTexture before,
                     SizedTexture after, int channels);

// Whether the pass `lag` before the last changed nothing.
bool gl_detector_is_settled(const ChangeDetector *detector, int lag);
void gl_detector_free(ChangeDetector *detector);
