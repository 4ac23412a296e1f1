// Every dialect is translated into a Pipeline: the passes that run in order at each step, the
// buffers that they draw into, and the image that is bound to each sampler.
#pragma once

#include "device/gl/custom.h"
#include "io/raster.h"
#include "steps/shader/code.h"

enum { MAX_PASSES = 64 };
enum { NO_BUFFER = -1, NO_INPUT = -1, EVERY_PASS = -1 };

// A buffer starts as transparent black. A pass that reads its own buffer gets the previous content.
typedef struct {
  const char *name;
  const char *width, *height; // Expressions, for expression_evaluate.
  bool floats;                // If false, it has 8 bits a channel.
  bool persistent;            // If false, it is cleared at each step.
} ShaderBuffer;

typedef struct {
  const Code *code;
  const char *define; // A macro that is defined for this pass; may be NULL.
  int buffer;         // NO_BUFFER draws the result.
} ShaderPass;

// Binds an image to a sampler. The image is the first that is set of `buffer`, `input`, `path` and
// `black`.
typedef struct Binding {
  struct Binding *next; // A later binding for the same sampler wins.
  const char *sampler;
  int pass;
  int buffer;
  int input;            // An input of the shader's node.
  const char *path;     // May be NULL.
  const Raster *raster; // The content of that file, which is read during planning.
  Size black;           // The size of a black texture; zero for no texture at all.

  Filtering filtering;
  bool upside_down; // Flipped relative to the dialect's usual orientation.

  // The command may replace the image by the sampler's name, if `replaceable` is set. It may also
  // use `key`, which selects this binding alone.
  bool replaceable;
  const char *key;    // May be NULL.
  const char *wanted; // Describes the image in the error for a missing file; may be NULL.
} Binding;

// A zeroed Pipeline is empty.
typedef struct {
  ShaderPass passes[MAX_PASSES];
  ShaderBuffer buffers[MAX_PASSES];
  int pass_count, buffer_count;
  Binding *bindings;
} Pipeline;

bool pipeline_add_pass(Pipeline *pipeline, ShaderPass pass, Error *error);

// Finds the buffer with this name, or adds one of the picture's size. Returns NO_BUFFER on failure.
int pipeline_buffer(Pipeline *pipeline, const char *name, Error *error);

// Adds a binding without an image: last if it `wins` over the others, and otherwise first. Returns
// NULL on failure.
Binding *pipeline_bind(Pipeline *pipeline, const char *sampler, int pass, bool wins, Arena *arena,
                       Error *error);

// Lets every pass read each buffer by its name.
bool pipeline_bind_buffers(Pipeline *pipeline, bool replaceable, Arena *arena, Error *error);

static inline bool pipeline_ends_in_buffer(const Pipeline *pipeline) {
  return pipeline->pass_count > 0 && pipeline->passes[pipeline->pass_count - 1].buffer != NO_BUFFER;
}
