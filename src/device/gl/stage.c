// Turns stages into draws.
#include "device/gl/internal.h"

Draw gl_launch_draw(const Launch *launch, bool compute) {
  const Stage *stage = launch->stage;
  Draw draw = {.compute = compute, .wraps = launch->wraps, .stream = launch->stream};
  if (stage->kind == STAGE_FUSED) {
    draw.shader = "engine/fused.glsl";
    draw.fused = stage;
  } else {
    const Kernel *kernel = stage->node->kernel;
    draw.shader = stage->tuned ? kernel->tuned.shader : kernel->shader;
    draw.kernel = kernel->name;
    draw.defines = stage->node->defines;
  }
  for (int i = 0; i < stage->output_count; i++)
    draw.targets[i] = launch->outputs[i];
  return draw;
}

static void count_groups(const Kernel *kernel, const void *params, Rect rect, int groups[2]) {
  const int *pixels = kernel->tuned.group_pixels;
  groups[0] = pixels[0] ? (int)divide_up(rect.width, pixels[0]) : 1;
  groups[1] = pixels[1] ? (int)divide_up(rect.height, pixels[1]) : 1;
  if (kernel->tuned.groups)
    kernel->tuned.groups(params, rect, groups);
}

bool gl_run_stage(const Device *device, const Launch *launch, Error *error) {
  const Stage *stage = launch->stage;
  Params params;
  launch_params(launch, launch->rect, &params);
  Draw draw = gl_launch_draw(launch, device->computes);
  draw.params = params.bytes;
  draw.params_size = stage->params_size;
  draw.size = rect_size(launch->rect);
  draw.cost = stage_pixel_cost(stage);
  if (draw.fused)
    draw.size.width *= gl_texels_per_pixel(&draw);
  for (int i = 0; i < stage->input_count; i++)
    draw.sources[i] = launch->inputs[i];
  const Node *node = stage->node;
  if (stage->tuned)
    count_groups(node->kernel, draw.params, launch->rect, draw.groups);
  if (stage->kind == STAGE_KERNEL && node->table) {
    draw.table = gl_table(device->context, node->table, node->table_entries, error);
    if (!draw.table)
      return false;
  }
  return gl_draw(device->context, &draw, error);
}
