#include "device/gl/device.h"

#include "device/gl/internal.h"
#include "device/gl/sort.h"
#include "schedule/demand.h"

#include "device/cpu/glsl.h"

#include "tone/lib/order.glsl"

static void *allocate(const Device *device, BufferShape shape, Error *error) {
  return gl_take_texture(device->context, (TextureShape){float_texels(shape.channels), shape.size},
                         error);
}

static void release(const Device *device, void *buffer) {
  (void)device;
  gl_give_back(buffer);
}

static void upload(const float *from, int64_t stride, void *buffer, Size size) {
  gl_upload(buffer, size, from, stride);
}

static void copy(const Device *device, View from, View to, Size size) {
  gl_copy(device->context, from.buffer, (Rect){from.x, from.y, size.width, size.height}, to.buffer,
          (Rect){to.x, to.y, size.width, size.height}, false);
}

static bool read_texture(const Device *device, View from, float *to, int64_t stride, Size size,
                         Error *error) {
  return gl_download(device->context, texture_view(from), size, to, stride, error);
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

static bool run(const Device *device, const Launch *launch, Error *error) {
  const Stage *stage = launch->stage;
  Params params;
  launch_params(launch, launch->rect, &params);
  Draw draw = {.shader_kind = gl_shader_kind(device),
               .wraps = launch->wraps,
               .params = params.bytes,
               .params_size = stage->params_size,
               .stream = launch->stream,
               .size = rect_size(launch->rect),
               .cost = stage_pixel_cost(stage)};
  for (int i = 0; i < stage->input_count; i++)
    draw.sources[i] = texture_view(launch->inputs[i]);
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
  Program *program = gl_stage_program(device->context, stage, &draw, error);
  return program ? gl_run_kernel(device->context, program, &draw, error) : false;
}

static bool reduce(const Device *device, View from, Size size, bool moments, Summary *summary,
                   Error *error) {
  return gl_reduce(device->context, gl_shader_kind(device), texture_view(from), size, moments,
                   summary, error);
}

static bool sort(const Device *device, const Launch *launch, bool ranks, bool *has_nan,
                 Error *error) {
  uint32_t last_key = 0;
  const bool sorted = gl_sort_picture(device->context, texture_view(launch->inputs[0]),
                                      launch->rect, ranks, launch->outputs[0], &last_key, error);
  *has_nan = last_key == NAN_KEY;
  return sorted;
}

static void keep_up(const Device *device) {
  gl_keep_up(device->context);
}

const DeviceFunctions gl_functions = {allocate, release, upload, copy,   read_texture,
                                      run,      reduce,  sort,   keep_up};
