// A user's shader in any dialect, and the settings with which one step runs it.
#pragma once

#include <string.h>

#include "device/gl/custom.h"
#include "graph/graph.h"
#include "steps/shader/isf.h"

typedef enum { DIALECT_NATIVE, DIALECT_SHADERTOY, DIALECT_VIEWER, DIALECT_ISF } Dialect;

enum { SHADERTOY_BUFFERS = 4 };

// A zeroed Shader is empty. It must not be moved, because its passes point to its code.
typedef struct {
  const char *path;
  Dialect dialect;
  const SourceFile *files; // Every file that loading tried to read, the main file first.
  Code code;               // The code of all passes, or of Shadertoy's Image tab.
  Code buffer_codes[SHADERTOY_BUFFERS];
  Code vertex; // ISF's .vs file. It has no lines if there is no such file.
  Isf isf;
  Pipeline pipeline;
  const char *warning;       // May be NULL.
  bool discards, rasterised; // It uses `discard`; it uses any fragment-only feature.
  const char *current;       // The sampler that gets the current image, or NULL.
} Shader;

// Reads the files and detects the dialect. The shader needs shader_free even after a failure.
bool shader_load(Shader *shader, const char *path, CodeLoader loader, Error *error);
void shader_free(Shader *shader);

// For shader_load: each fills in the pipeline of one dialect. shadertoy_parse adds the code too.
bool shadertoy_parse(const char *text, Shader *shader, CodeLoader *loader, Error *error);
bool viewer_add_passes(Shader *shader, Arena *arena, Error *error);

static inline bool shader_starts_at_bottom(const Shader *shader) {
  return shader->dialect != DIALECT_NATIVE;
}

// Whether the code or its header declares this uniform or key, even if the linker then drops it.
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
  uint32_t seed;
  const Assignment *assignments;
  int assignment_count;
  int current_input, mask_input; // Or NO_INPUT.
  bool current_is_file;          // The command has bound a file in place of the current image.
  double time[2];                // The time of the first slice, and of the slice after the last.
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

// Returns the program of a pass. `*key` starts as 0. The first tile compiles the program and sets
// the key, by which later tiles find it. The result may be a fragment program even if `compute` is
// true. Returns NULL on failure, with a message that quotes the user's own file and line.
const GlProgram *shader_program(const ShaderUse *use, const ShaderPass *pass, Gl *gl, bool compute,
                                uint64_t *key, Error *error);

// Turns a compiler's diagnosis into an error. `lines_before` counts our lines above the user's
// code.
void shader_explain(const Diagnosis *diagnosis, const Code *code, int lines_before, Error *error);

// Checks the assignments against the program. Sets ISF's defaults, and then the assigned numbers.
bool shader_assign(const ShaderUse *use, const GlProgram *program, Error *error);

// The values of the built-in uniforms for one pass.
typedef struct {
  Rect piece;
  Size size;
  int64_t slice, step;
  int pass;
} PassFrame;

void shader_describe_frame(const ShaderUse *use, const GlProgram *program, PassFrame frame);

// Sets the dialect's uniforms for the size of a sampler's image. Call it after
// shader_describe_frame.
void shader_describe_image(const ShaderUse *use, const GlProgram *program, const char *sampler,
                           Size size);

// The algorithm for a node whose data is a ShaderUse.
void shader_render(Workspace *space);
