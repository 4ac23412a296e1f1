// Writes the source of a schedule's programs ahead of its run, so that they can compile side by
// side, and while the CPU works. A program that is missed here is compiled when it is first used.
#include "device/gl/internal.h"

Program *gl_stage_program(Gl *gl, const Stage *stage, Draw *draw, Error *error) {
  if (stage->kind == STAGE_FUSED)
    return gl_fused_program(gl, stage, draw, error);
  const Kernel *kernel = stage->node->kernel;
  draw->shader = stage->tuned ? kernel->tuned.shader : kernel->shader;
  draw->kernel = kernel->name;
  draw->defines = stage->node->defines;
  return gl_kernel_program(gl, draw, error);
}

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

static int count_unstarted(const Gl *gl) {
  int count = 0;
  for (const Program *program = gl->programs; program; program = program->next)
    count += program->name == 0;
  return count;
}

bool gl_prepare(const Device *device, const Schedule *schedule, bool *has_new, Error *error) {
  Gl *gl = device->context;
  const ShaderKind kind = schedule->limits.compute ? SHADER_COMPUTE : SHADER_FRAGMENT;
  const int before = count_unstarted(gl);
  for (const Sweep *sweep = schedule->sweeps; sweep < schedule->sweeps + schedule->sweep_count;
       sweep++) {
    // Any more would push the first ones out before their use.
    if (count_unstarted(gl) > KEPT_PROGRAMS / 2)
      break;
    for (const Stage *stage = sweep->stages; stage < sweep->stages + sweep->stage_count; stage++)
      if (stage->processor == ON_GPU && !add_programs(gl, kind, sweep, stage, error))
        return false;
    if (sweep_is_coded(sweep) && !gl_add_png_programs(gl, error))
      return false;
  }
  *has_new = count_unstarted(gl) > before;
  return true;
}
