// What every dialect is translated into: passes that run in order once a step, the buffers that
// they draw into, and the image that each of their samplers gets.
#pragma once

#include "device/gl/custom.h"
#include "io/raster.h"
#include "steps/shader/code.h"

enum { MAX_PASSES = 64 };
enum { NO_BUFFER = -1, NO_INPUT = -1, EVERY_PASS = -1 };

// It starts as transparent black. A pass that reads its own buffer gets what was there before.
typedef struct {
  const char *name;
  const char *width, *height; // Expressions, for expression_evaluate.
  bool floats;                // Or else 8 bits a channel.
  bool persistent;            // Or else it is cleared at each step.
} ShaderBuffer;

typedef struct {
  const Code *code;
  const char *define; // A name that is defined for it; may be NULL.
  int buffer;         // NO_BUFFER draws the result.
} ShaderPass;

// Its image is the first that it has of: a buffer, an input, a file, and black.
typedef struct Binding {
  struct Binding *next; // A later one for the same sampler wins.
  const char *sampler;
  int pass;
  int buffer;
  int input;            // Of the shader's node.
  const char *path;     // May be NULL.
  const Raster *raster; // The planner reads that file.
  Size black;           // May be zero, for no texture at all.

  Filtering filtering;
  bool upside_down; // Against the dialect's usual way up.

  // The command may give another image, by the sampler's name, or for this binding alone by its
  // key.
  bool replaceable;
  const char *key;    // May be NULL.
  const char *wanted; // Completes "needs", where a missing file is to be asked for by its key.
} Binding;

// A zeroed one is empty.
typedef struct {
  ShaderPass passes[MAX_PASSES];
  ShaderBuffer buffers[MAX_PASSES];
  int pass_count, buffer_count;
  Binding *bindings;
} Pipeline;

bool pipeline_add_pass(Pipeline *pipeline, ShaderPass pass, Error *error);

// Finds the buffer of that name, or adds it with the picture's size. NO_BUFFER on failure.
int pipeline_buffer(Pipeline *pipeline, const char *name, Error *error);

// Adds one that has no image yet, to the end or to the start. NULL on failure.
Binding *pipeline_bind(Pipeline *pipeline, const char *sampler, int pass, bool wins, Arena *arena,
                       Error *error);

// Lets every pass read each buffer by its name.
bool pipeline_bind_buffers(Pipeline *pipeline, bool replaceable, Arena *arena, Error *error);

static inline bool pipeline_ends_in_buffer(const Pipeline *pipeline) {
  return pipeline->pass_count > 0 && pipeline->passes[pipeline->pass_count - 1].buffer != NO_BUFFER;
}
