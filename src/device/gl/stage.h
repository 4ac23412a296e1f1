// Runs stages with OpenGL. Their buffers are Textures.
#pragma once

#include "device/gl/program.h"
#include "device/gl/readback.h"
#include "schedule/stage.h"

// What a run lends to its stages.
typedef struct {
  Gl *gl;
  ShaderKind shader_kind; // Not auto.
  struct Pool *pool;      // For what a node that draws by itself leaves to the CPU.
} GlRunner;

// Adds the programs that the schedule will need, for gl_compile_programs.
bool gl_prepare(Gl *gl, ShaderKind kind, const Schedule *schedule, Error *error);

// For STAGE_KERNEL and STAGE_FUSED. If `stream` is given, the samples go there and not to a
// texture.
bool gl_run_stage(const GlRunner *runner, const Launch *launch, Readback *stream, Error *error);

// For STAGE_REDUCE: merges what it finds into a summary for each input.
bool gl_reduce_stage(const GlRunner *runner, const Launch *launch, Summary *summaries,
                     Error *error);

static inline TextureView texture_view(View view) {
  return (TextureView){view.buffer, (int)view.x, (int)view.y};
}
