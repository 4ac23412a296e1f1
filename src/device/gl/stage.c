// Turns stages into draws, either to run them or to compile their programs ahead.
#include "device/gl/internal.h"

// Returns a draw that names the stage's shader. The caller adds the rest.
static Draw stage_draw(const Stage *stage, bool compute) {
  if (stage->kind == STAGE_FUSED)
    return (Draw){.shader = "engine/fused.glsl", .fused = stage, .compute = compute};
  const Kernel *kernel = stage->node->kernel;
  return (Draw){.shader = stage->tuned ? kernel->tuned.shader : kernel->shader,
                .kernel = kernel->name,
                .defines = stage->node->defines,
                .compute = compute};
}

bool gl_run_stage(const Device *device, const Launch *launch, Error *error) {
  const Stage *stage = launch->stage;
  Params params;
  launch_params(launch, launch->rect, &params);
  Draw draw = stage_draw(stage, device->computes);
  draw.wraps = launch->wraps;
  draw.params = params.bytes;
  draw.params_size = stage->params_size;
  draw.stream = launch->stream;
  draw.size = rect_size(launch->rect);
  draw.cost = stage_pixel_cost(stage);
  if (draw.fused)
    draw.size.width *= gl_texels_per_pixel(&draw);
  for (int i = 0; i < stage->input_count; i++)
    draw.sources[i] = launch->inputs[i];
  for (int i = 0; i < stage->output_count; i++)
    draw.targets[i] = launch->outputs[i];
  const Node *node = stage->node;
  draw.groups[0] = draw.groups[1] = stage->tuned;
  if (stage->tuned && node->kernel->tuned.groups)
    node->kernel->tuned.groups(draw.params, launch->rect, draw.groups);
  if (stage->kind == STAGE_KERNEL && node->table) {
    draw.table = gl_table(device->context, node->table, node->table_entries, error);
    if (!draw.table)
      return false;
  }
  return gl_draw(device->context, &draw, error);
}

// ---- Compiling ahead ----

// A program depends only on the formats of its targets, so the textures here are placeholders.
static bool add_programs(Gl *gl, bool compute, const Sweep *sweep, const Stage *stage,
                         Error *error) {
  if (stage->kind == STAGE_REDUCE)
    return gl_add_reduce_programs(gl, compute, stage->node->kernel->moments, error);
  if (stage->kind != STAGE_FUSED && (stage->kind != STAGE_KERNEL || stage->node->kernel->algorithm))
    return true;
  Texture targets[MAX_OUTPUTS] = {0};
  Draw draw = stage_draw(stage, compute);
  draw.stream = sweep->tiling.streams ? &gl->staging : NULL;
  for (int i = 0; !draw.stream && i < stage->output_count; i++) {
    const StageOutput *output = &stage->outputs[i];
    targets[i].shape.texels = output->target ? gl_buffer_texels(output->target->samples.depth, 1)
                                             : gl_buffer_texels(0, output->node->channels);
    draw.targets[i] = &targets[i];
  }
  return gl_kernel_program(gl, &draw, error) != NULL;
}

static int count_unstarted(const Gl *gl) {
  int count = 0;
  for (const GlProgram *program = gl->programs; program; program = program->next)
    count += program->name == 0;
  return count;
}

// Writing all the sources first lets the programs compile in parallel, while the CPU works. A
// program that is missed here is compiled on first use.
bool gl_prepare(const Device *device, const Schedule *schedule, bool *has_new, Error *error) {
  Gl *gl = device->context;
  const bool compute = schedule->limits.compute;
  const int before = count_unstarted(gl);
  for (const Sweep *sweep = schedule->sweeps; sweep < schedule->sweeps + schedule->sweep_count;
       sweep++) {
    // More programs would evict the first ones from the cache before they are used.
    if (count_unstarted(gl) > KEPT_PROGRAMS / 2)
      break;
    for (const Stage *stage = sweep->stages; stage < sweep->stages + sweep->stage_count; stage++)
      if (stage->processor == ON_GPU && !add_programs(gl, compute, sweep, stage, error))
        return false;
    if (sweep_is_coded(sweep) && !gl_add_png_programs(gl, error))
      return false;
  }
  *has_new = count_unstarted(gl) > before;
  return true;
}
