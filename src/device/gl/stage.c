#include "device/gl/stage.h"

#include "device/gl/internal.h"
#include "device/gl/workspace.h"
#include "schedule/demand.h"

static bool render(const GlRunner *runner, const Launch *launch, Error *error) {
  const Node *node = launch->stage->node;
  Workspace space = {.runner = runner,
                     .gl = runner->gl,
                     .launch = launch,
                     .node = node,
                     .result = &launch->results[node->index],
                     .rect = launch->rect,
                     .slice = launch->slice,
                     .target = {launch->outputs[0], rect_size(launch->rect)},
                     .error = error};
  for (int i = 0; i < node->input_count; i++)
    space.inputs[i] = texture_view(launch->inputs[i]);
  node->kernel->render(&space);
  workspace_close(&space);
  return !space.failed;
}

Program *gl_stage_program(Gl *gl, const Stage *stage, Draw *draw, Error *error) {
  if (stage->kind == STAGE_FUSED)
    return gl_fused_program(gl, stage, draw, error);
  const Kernel *kernel = stage->node->kernel;
  draw->shader = stage->tuned ? kernel->tuned.shader : kernel->shader;
  draw->kernel = kernel->name;
  draw->defines = stage->node->defines;
  return gl_kernel_program(gl, draw, error);
}

bool gl_run_stage(const GlRunner *runner, const Launch *launch, Readback *stream, Error *error) {
  const Stage *stage = launch->stage;
  if (stage->kind == STAGE_KERNEL && stage->node->kernel->render)
    return render(runner, launch, error);
  Params params;
  launch_params(launch, launch->rect, &params);
  Draw draw = {.shader_kind = runner->shader_kind,
               .params = params.bytes,
               .params_size = stage->params_size,
               .stream = stream,
               .size = rect_size(launch->rect),
               .cost = stage_pixel_cost(stage)};
  for (int i = 0; i < stage->input_count; i++)
    draw.sources[i] = texture_view(launch->inputs[i]);
  for (int i = 0; i < stage->output_count; i++)
    draw.targets[i] = launch->outputs[i];
  const Node *node = stage->node;
  if (stage->tuned)
    node->kernel->tuned.groups(draw.params, launch->rect, draw.groups);
  if (stage->kind == STAGE_KERNEL && node->table) {
    draw.table = gl_table(runner->gl, node->table, node->table_entries, error);
    if (!draw.table)
      return false;
  }
  Program *program = gl_stage_program(runner->gl, stage, &draw, error);
  return program ? gl_run_kernel(runner->gl, program, &draw, error) : false;
}

bool gl_reduce_stage(const GlRunner *runner, const Launch *launch, Summary *summaries,
                     Error *error) {
  for (int i = 0; i < launch->stage->input_count; i++)
    if (!gl_reduce(runner->gl, runner->shader_kind, texture_view(launch->inputs[i]),
                   rect_size(launch->rect), launch->stage->node->kernel->moments, &summaries[i],
                   error))
      return false;
  return true;
}
