// Writes the source of a schedule's programs ahead of its run, so that they can compile side by
// side, and while the CPU works. A program that is missed here is compiled when it is first used.
#include "device/gl/device.h"
#include "device/gl/internal.h"

// Only the kind of a target's texels goes into a program.
static bool add_stage_program(Gl *gl, ShaderKind kind, const Sweep *sweep, const Stage *stage,
                              Error *error) {
  Texture targets[MAX_OUTPUTS] = {0};
  Readback stream = {0};
  Draw draw = {.shader_kind = kind, .stream = sweep->tiling.streams ? &stream : NULL};
  for (int i = 0; !draw.stream && i < stage->output_count; i++) {
    const StageOutput *output = &stage->outputs[i];
    targets[i].shape.texels = output->target ? sample_texels(output->target->samples.depth)
                                             : float_texels(output->node->channels);
    draw.targets[i] = &targets[i];
  }
  return gl_stage_program(gl, stage, &draw, error) != NULL;
}

static bool add_programs(Gl *gl, ShaderKind kind, const Sweep *sweep, const Stage *stage,
                         Error *error) {
  if (stage->kind == STAGE_REDUCE)
    return gl_add_reduce_programs(gl, kind, stage->node->kernel->moments, error);
  if (stage->kind == STAGE_FUSED ||
      (stage->kind == STAGE_KERNEL && !stage->node->kernel->algorithm))
    return add_stage_program(gl, kind, sweep, stage, error);
  return true;
}

bool gl_prepare(Gl *gl, ShaderKind kind, const Schedule *schedule, Error *error) {
  for (const Sweep *sweep = schedule->sweeps; sweep < schedule->sweeps + schedule->sweep_count;
       sweep++) {
    // Any more would push the first ones out before their use.
    if (gl_unstarted_programs(gl) > KEPT_PROGRAMS / 2)
      break;
    for (const Stage *stage = sweep->stages; stage < sweep->stages + sweep->stage_count; stage++)
      if (stage->processor == ON_GL && !add_programs(gl, kind, sweep, stage, error))
        return false;
    if (sweep_is_coded(sweep) && !gl_add_png_programs(gl, error))
      return false;
  }
  return true;
}
