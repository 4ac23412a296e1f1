// OpenGL's implementation of the device table.
#include "device/gl/internal.h"

#include "device/cpu/glsl.h"

#include "engine/lib/copy_target.glsl"

static void *allocate(const Device *device, BufferShape shape, Error *error) {
  const Texels texels = gl_buffer_texels(shape.sample_bits, shape.channels);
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

// On a card with few raster units, a shader copies several times as fast as a blit. Only a large
// copy repays its compiling.
static void copy(const Device *device, View from, View to, Size size) {
  enum { LEAST_SHADED_PIXELS = 1 << 18 };
  const CopyTarget place = {(int)to.x, (int)to.y};
  const Draw draw = {.shader = "engine/copy_into.comp",
                     .compute = true,
                     .params = &place,
                     .params_size = sizeof place,
                     .size = size,
                     .sources = {from},
                     .targets = {to.buffer}};
  if (device->computes && ((const Texture *)to.buffer)->shape.texels == TEXELS_FLOAT &&
      size_area(size) >= LEAST_SHADED_PIXELS && gl_draw(device->context, &draw, &(Error){0}))
    return;
  gl_copy(device->context, from.buffer, (Rect){from.x, from.y, size.width, size.height}, to.buffer,
          (Rect){to.x, to.y, size.width, size.height}, false);
}

static void set_budget(const Device *device, int64_t bytes) {
  ((Gl *)device->context)->texture_budget = bytes;
}

static int64_t bytes_held(const void *buffer) {
  return gl_shape_bytes(((const Texture *)buffer)->shape);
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

Device gl_device_of(Gl *gl) {
  static const DeviceFunctions functions = {
      .allocate = allocate,
      .release = release,
      .upload = upload,
      .copy = copy,
      .read = gl_download,
      .run = gl_run_stage,
      .reduce = gl_reduce,
      .sort = gl_sort_picture,
      .label = gl_label,
      .set_budget = set_budget,
      .bytes_held = bytes_held,
      .keep_up = gl_keep_up,
      .begin_band = gl_begin_band,
      .read_tile = gl_read_tile,
      .end_band = gl_end_band,
      .await_band = gl_await_band,
      .prepare = gl_prepare,
      .compile = gl_compile_programs,
      .drop_prepared = gl_drop_unstarted,
      .adopt = adopt,
      .was_reset = was_reset,
      .close = close_device,
  };
  return (Device){&functions, gl, &gl->info};
}

Device gl_open_device(GpuRequest request, Error *error) {
  Gl *gl = request.in_background ? create_in_background(error) : gl_open(request, error);
  return gl ? gl_device_of(gl) : (Device){0};
}
