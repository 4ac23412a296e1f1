// A user's shader, in any dialect, and how one step is to run it.
#pragma once

#include <string.h>

#include "device/gl/custom.h"
#include "graph/graph.h"
#include "steps/shader/isf.h"

typedef enum { DIALECT_NATIVE, DIALECT_SHADERTOY, DIALECT_VIEWER, DIALECT_ISF } Dialect;

enum { SHADERTOY_BUFFERS = 4 };

// A zeroed one is empty. It must not move.
typedef struct {
  const char *path;
  Dialect dialect;
  const SourceFile *files; // All that it has tried to read, its own first.
  Code code;               // Of the last pass, or of all.
  Code buffer_codes[SHADERTOY_BUFFERS];
  Code vertex; // ISF's .vs; it has no lines when there is none.
  Isf isf;
  Pipeline pipeline;
  const char *warning;       // May be NULL.
  bool discards, rasterised; // It has `discard`; it has anything that only a fragment shader can.
  const char *current;       // The sampler that the current image goes to; NULL when there is none.
} Shader;

// Reads the files and tells the dialect. The shader needs shader_free even after a failure.
bool shader_load(Shader *shader, const char *path, CodeLoader loader, Error *error);
void shader_free(Shader *shader);

// For shader_load: each fills in the pipeline of one dialect. shadertoy_parse adds the code too.
bool shadertoy_parse(const char *text, Shader *shader, CodeLoader *loader, Error *error);
bool viewer_add_passes(Shader *shader, Arena *arena, Error *error);

static inline bool shader_starts_at_bottom(const Shader *shader) {
  return shader->dialect != DIALECT_NATIVE;
}

// Whether the file or its header declares it, even if the linker then drops it.
bool shader_declares(const Shader *shader, const char *name);

// A uniform that the command sets.
typedef struct {
  const char *name;
  const double *values;
  int count; // 0 for an image.
} Assignment;

// A shader as one step runs it.
typedef struct {
  Shader shader;
  const Picture *picture;
  const Assignment *assignments;
  int assignment_count;
  int current_input, mask_input; // Or NO_INPUT.
  bool current_is_file;          // The command has given one in its place.
  double time[2];                // Of the first slice, and of the one after the last.
  int64_t steps;
  bool settles;

  int channels;
  const float *tables[2]; // For the built-in noise: directions and points. May be NULL.
} ShaderUse;

static inline bool shader_reads_current(const ShaderUse *use) {
  return use->shader.current && !use->current_is_file;
}

static inline bool shader_is_assigned(const ShaderUse *use, const char *name) {
  for (int i = 0; i < use->assignment_count; i++)
    if (strcmp(use->assignments[i].name, name) == 0)
      return true;
  return false;
}

// Returns a declared uniform of glslViewer's 3D scene that the command leaves unset, or NULL.
const char *viewer_unset_scene_uniform(const ShaderUse *use);

// Whether a native shader calls noise functions that it does not define.
bool shader_uses_noise(const Shader *shader);

// `key` starts as 0. The source is put together and compiled for the first tile, and later ones
// find the program by that key. It may be a fragment program even if `compute` is asked for. NULL
// on failure, whose message has the user's own file, line and text.
const Program *shader_program(const ShaderUse *use, const ShaderPass *pass, Gl *gl, bool compute,
                              uint64_t *key, Error *error);

// Turns a compiler's diagnosis into an error. `lines_before` counts our lines above the user's
// code.
void shader_explain(const Diagnosis *diagnosis, const Code *code, int lines_before, Error *error);

// llvmpipe cuts long loops short, so there every program also reports whether that happened.
bool shader_has_loop_budget(const Gl *gl);

// Checks the assignments against the program, and sets the numbers among them and ISF's defaults.
bool shader_assign(const ShaderUse *use, const Program *program, Error *error);

// What a dialect tells its shaders about one pass.
typedef struct {
  Rect piece;
  Size size;
  int64_t slice, step;
  int pass;
} PassFrame;

void shader_describe_frame(const ShaderUse *use, const Program *program, PassFrame frame);

// After that: tells it the size of a sampler's image, as its dialect does.
void shader_describe_image(const ShaderUse *use, const Program *program, const char *sampler,
                           Size size);

// The algorithm for a node whose data is a ShaderUse.
void shader_render(Workspace *space);
