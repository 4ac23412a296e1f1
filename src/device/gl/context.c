// Chooses a device, and sets up the state that every pass relies on.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device/gl/glfw.h"
#include "device/gl/internal.h"
#include "os/process.h"
#include "os/processor.h"
#include "os/thread.h"

static bool is_software(const char *renderer) {
  const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
  for (int i = 0; i < COUNT(names); i++)
    if (strstr(renderer, names[i]))
      return true;
  return false;
}

static GLint integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

// GLEW's extension flags describe only one context, and a process may have several.
static bool has_extension(const char *name) {
  for (GLint i = integer(GL_NUM_EXTENSIONS) - 1; i >= 0; i--)
    if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0)
      return true;
  return false;
}

static bool has_subgroups(void) {
  enum { SUBGROUP_SIZE = 0x9532, SUBGROUP_FEATURES = 0x9534, BALLOT = 8, SHUFFLE = 16 };
  return has_extension("GL_KHR_shader_subgroup") && integer(SUBGROUP_SIZE) == 32 &&
         (integer(SUBGROUP_FEATURES) & (BALLOT | SHUFFLE)) == (BALLOT | SHUFFLE);
}

static void describe(Gl *gl) {
  GpuInfo *info = &gl->info;
  snprintf(info->renderer, sizeof info->renderer, "%s", (const char *)glGetString(GL_RENDERER));
  snprintf(info->version, sizeof info->version, "%s", (const char *)glGetString(GL_VERSION));
  info->context = gl->platform->name;
  info->software = is_software(info->renderer);
  info->has_loop_budget = strstr(info->renderer, "llvmpipe") != NULL;
  info->compute = 10 * integer(GL_MAJOR_VERSION) + integer(GL_MINOR_VERSION) >= 43;
  info->subgroups = has_subgroups();
  info->persistent_buffers = has_extension("GL_ARB_buffer_storage");
  GLint64 storage_bytes = 0;
  if (info->compute)
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &storage_bytes);
  info->storage_capacity = gl_storage_capacity(storage_bytes);
  GLint side = 0, viewport[2] = {0}, kilobytes = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
  glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
  info->max_side = (int)smaller(side, smaller(viewport[0], viewport[1]));
  // An integrated GPU has little memory of its own, so this counts what it shares as well.
  if (has_extension("GL_NVX_gpu_memory_info") && !info->software)
    glGetIntegerv(GL_GPU_MEMORY_INFO_TOTAL_AVAILABLE_MEMORY_NVX, &kilobytes);
  info->memory = (int64_t)kilobytes * 1024;
}

static bool set_up(Gl *gl, GpuRequest request, Error *error) {
  if (!gl->platform->make_current(gl, error) || !gl_load_library(error))
    return false;
  describe(gl);
  if (request.hardware_only && gl->info.software)
    return fail(error, "%s is a software renderer", gl->info.renderer);

  gl->flushes_denormals = strstr(gl->info.version, "NVIDIA") != NULL;
  gl->uploads_overtake = strstr(gl->info.renderer, "zink") != NULL;
  gl->reports_resets = has_extension("GL_ARB_robustness");
  gl->compiles_in_parallel = has_extension("GL_ARB_parallel_shader_compile");
  if (gl->compiles_in_parallel)
    glMaxShaderCompilerThreadsARB((GLuint)processor_count());
  glDisable(GL_DITHER);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glGenVertexArrays(1, &gl->vertex_array);
  glBindVertexArray(gl->vertex_array);
  glGenFramebuffers(1, &gl->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
  glGenBuffers(1, &gl->params);
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, gl->params);
  glBufferData(GL_UNIFORM_BUFFER, sizeof gl->slots + MAX_PARAMS_BYTES, NULL, GL_DYNAMIC_DRAW);
  return gl_check(gl, "set up the context", error);
}

int gl_software_device(void) {
  for (int device = 0; device < gl_device_count(); device++)
    if (egl_device_is_software(device))
      return device;
  return ANY_DEVICE;
}

int gl_order_devices(bool software, int order[MAX_DEVICES + 1]) {
  const int devices = gl_device_count();
  int count = 0;
  for (int device = 0; device <= devices; device++)
    if (egl_device_is_software(device) == software)
      order[count++] = device;
  if (software || count < 2)
    return count;
  Gpu gpus[MAX_DEVICES + 1];
  for (int i = 0; i < count; i++)
    gpus[i] = egl_describe_device(order[i]);
  const int best = gpu_choose(gpus, count, getenv("DRI_PRIME")), device = order[best];
  memmove(order + 1, order, (size_t)best * sizeof *order);
  order[0] = device;
  return count;
}

enum { WINDOW = -2 };

Gl *gl_create(int device, MainThread *main_thread, Error *error) {
  Gl *gl = calloc(1, sizeof *gl);
  if (!gl) {
    (void)fail_memory(error);
    return NULL;
  }
  gl->texture_budget = INT64_MAX;
  gl->main_thread = main_thread;
  if (!(device == WINDOW ? glfw_open(gl, error) : egl_open(gl, device, error))) {
    gl_close(gl);
    return NULL;
  }
  // llvmpipe waits forever for threads that it could not start, even in closing, so the context is
  // leaked.
  if (thread_check_room(error))
    return gl;
  free(gl);
  return NULL;
}

Gl *gl_adopt(Gl *gl, GpuRequest request, Error *error) {
  if (gl && set_up(gl, request, error))
    return gl;
  gl_close(gl);
  return NULL;
}

static Gl *open_device(GpuRequest request, int device, Error *error) {
  return gl_adopt(gl_create(device, request.main_thread, error), request, error);
}

static Gl *open_headless(GpuRequest request, Error *error) {
  const int count = gl_device_count();
  if (request.device >= count) {
    (void)fail(error, "there is no device %d: --info lists %d, counted from 0", request.device,
               count);
    return NULL;
  }
  if (request.device != ANY_DEVICE)
    return open_device(request, request.device, error);
  (void)fail(error, "no hardware device opens without a window");
  Gl *gl = NULL;
  for (int software = 0; !gl && software <= !request.hardware_only; software++) {
    int order[MAX_DEVICES + 1];
    const int listed = gl_order_devices(software, order);
    for (int i = 0; !gl && i < listed; i++)
      gl = open_device(request, order[i], error);
  }
  return gl;
}

Gl *gl_open(GpuRequest request, Error *error) {
  if (request.kind == CONTEXT_GLFW && !request.may_use_glfw) {
    (void)refuse(error, "--context glfw needs the library's option allow_glfw");
    return NULL;
  }
  Gl *gl = request.kind == CONTEXT_GLFW ? open_device(request, WINDOW, error)
                                        : open_headless(request, error);
  if (!gl && request.may_use_glfw && request.kind == CONTEXT_AUTO && request.device == ANY_DEVICE) {
    const Error headless = *error;
    gl = open_device(request, WINDOW, error);
    if (!gl)
      error_set(error, STATUS_FAILED, "%s; %s", headless.message, error->message);
  }
  if (!gl)
    error_prefix(error, "no OpenGL context%s",
                 process_has_address_limit() ? ", perhaps for want of memory under ulimit -v" : "");
  return gl;
}

void gl_close(Gl *gl) {
  if (!gl)
    return;
  gl_free_readbacks(gl);
  gl_free_programs(gl, 0);
  gl_free_textures(gl);
  if (gl->platform)
    gl->platform->close(gl);
  free(gl);
}

const GpuInfo *gl_info(const Gl *gl) {
  return &gl->info;
}
