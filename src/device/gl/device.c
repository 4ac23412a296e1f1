// OpenGL's implementation of the device table.
#include <stdlib.h>

#include "device/gl/internal.h"
#include "device/gl/open.h"
#include "device/gl/png.h"

static void *allocate(const Device *device, BufferShape shape, Error *error) {
  const Texels texels =
      shape.sample_bits ? sample_texels(shape.sample_bits) : float_texels(shape.channels);
  Texture *texture = gl_take_texture(device->context, (TextureShape){texels, shape.size}, error);
  if (texture && shape.zeroed)
    gl_clear_texture(texture);
  return texture;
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

static void set_budget(const Device *device, int64_t bytes) {
  ((Gl *)device->context)->texture_budget = bytes;
}

static void keep_up(const Device *device) {
  gl_keep_up(device->context);
}

// ---- Bands ----

static bool begin_band(const Device *device, BandRead *band, Error *error) {
  Gl *gl = device->context;
  if (!band->buffer) {
    Readback *readback = calloc(1, sizeof *readback);
    if (!readback)
      return fail_memory(error);
    readback->next = gl->readbacks;
    band->buffer = gl->readbacks = readback;
  }
  const size_t bytes = band->sweep->row_bytes * (size_t)band->rows;
  band->stream = sweep_is_coded(band->sweep) ? gl_begin_staging(gl, bytes, error) : band->buffer;
  return band->stream && gl_begin_readback(gl, band->buffer, bytes, error);
}

static bool read_tile(const Device *device, const BandRead *band, const Target *target,
                      TileRows rows, Error *error) {
  if (target->coded_row_bytes)
    return gl_stage_samples(device->context, rows, error);
  gl_read(band->buffer, rows.buffer, rows.rect, rows.offset, rows.stride);
  return true;
}

static bool end_band(const Device *device, const BandRead *band, Error *error) {
  if (!gl_encode_png(device->context, band, error))
    return false;
  gl_end_readback(device->context, band->buffer);
  return true;
}

static bool await_band(const Device *device, const BandRead *band, const uint8_t **samples,
                       Error *error) {
  if (!sweep_is_read_back(band->sweep))
    return gl_finish(device->context, error);
  *samples = gl_await_readback(device->context, band->buffer, error);
  return *samples != NULL;
}

// ---- Opening and closing ----

static bool adopt(const Device *device, GpuRequest request, Error *error) {
  return gl_adopt(device->context, request, error) != NULL;
}

static bool was_reset(const Device *device) {
  return gl_was_reset(device->context);
}

static void close_device(const Device *device) {
  gl_close(device->context);
}

// The context is not made current, because moving it from one thread to another takes NVIDIA's
// driver 40 ms.
static Gl *create_in_background(Error *error) {
  int order[MAX_DEVICES + 1];
  const int count = gl_order_devices(false, order);
  (void)fail(error, "no hardware device opens without a window");
  Gl *gl = NULL;
  for (int i = 0; !gl && i < count; i++)
    gl = gl_create(order[i], NULL, error);
  return gl;
}

Device gl_open_device(GpuRequest request, Error *error) {
  static const DeviceFunctions functions = {
      allocate,          release,    upload,     copy,
      read_texture,      run,        gl_reduce,  gl_sort_picture,
      set_budget,        keep_up,    begin_band, read_tile,
      end_band,          await_band, gl_prepare, gl_compile_programs,
      gl_drop_unstarted, adopt,      was_reset,  close_device};
  Gl *gl = request.in_background ? create_in_background(error) : gl_open(request, error);
  return gl ? (Device){&functions, gl, &gl->info} : (Device){0};
}
