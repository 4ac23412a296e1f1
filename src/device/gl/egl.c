// Headless contexts. EGL's default display needs X, so this asks for a device, or for no surface.
#include "device/gl/internal.h"

#ifdef EGL_LIBRARY
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdatomic.h>
#include <string.h>

#include "os/library.h"
#include "os/process.h"

// clang-format off
#define EACH_FUNCTION(DO) \
  DO(GetProcAddress) DO(MakeCurrent) DO(DestroyContext) DO(ReleaseThread) \
  DO(GetPlatformDisplay) DO(Initialize) DO(BindAPI) DO(GetError) \
  DO(ChooseConfig) DO(CreateContext)
// clang-format on
#define MEMBER(name) __typeof__(egl##name) *name; // NOLINT(bugprone-macro-parentheses)
#define IMPORT(name) {"egl" #name, &egl.name},

// The library is loaded on first use, as OpenGL is.
static struct { EACH_FUNCTION(MEMBER) } egl;

static bool load_library(Error *error) {
  static const Import imports[] = {EACH_FUNCTION(IMPORT)};
  // A forked child has the driver's state without its threads, and would wait for them for ever.
  static _Atomic unsigned owner;
  unsigned first = 0;
  if (!atomic_compare_exchange_strong(&owner, &first, process_number()) &&
      first != process_number())
    return fail(error, "this process is a fork of one that had loaded the driver");
  return library_import(EGL_LIBRARY, imports, COUNT(imports), error);
}

static int list_devices(EGLDeviceEXT devices[MAX_DEVICES]) {
  if (!load_library(&(Error){0}))
    return 0;
  PFNEGLQUERYDEVICESEXTPROC query =
      (PFNEGLQUERYDEVICESEXTPROC)egl.GetProcAddress("eglQueryDevicesEXT");
  EGLint count = 0;
  return query && query(MAX_DEVICES, devices, &count) ? count : 0;
}

int gl_device_count(void) {
  EGLDeviceEXT devices[MAX_DEVICES];
  return list_devices(devices);
}

// Returns "" if the device has no such string.
static const char *device_string(int device, EGLint name) {
  EGLDeviceEXT devices[MAX_DEVICES];
  if (device >= list_devices(devices))
    return "";
  PFNEGLQUERYDEVICESTRINGEXTPROC query =
      (PFNEGLQUERYDEVICESTRINGEXTPROC)egl.GetProcAddress("eglQueryDeviceStringEXT");
  const char *text = query ? query(devices[device], name) : NULL;
  return text ? text : "";
}

bool egl_device_is_software(int device) {
  const int count = gl_device_count();
  if (device >= count)
    return count > 0; // If EGL lists devices, the surfaceless platform adds no other hardware.
  return strstr(device_string(device, EGL_EXTENSIONS), "EGL_MESA_device_software");
}

// NVIDIA's driver may run without a file in /dev/dri.
Gpu egl_describe_device(int device) {
  Gpu gpu = gpu_describe("", device_string(device, EGL_DRM_DEVICE_FILE_EXT));
  if (strstr(device_string(device, EGL_EXTENSIONS), "EGL_NV_device_cuda"))
    gpu.vendor = VENDOR_NVIDIA;
  return gpu;
}

static bool egl_make_current(Gl *gl, Error *error) {
  // Each thread has its own choice of API.
  if (!egl.BindAPI(EGL_OPENGL_API) ||
      !egl.MakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context))
    return fail(error, "the EGL driver cannot draw without a surface (error 0x%X)",
                (unsigned)egl.GetError());
  return true;
}

static void egl_close(Gl *gl) {
  if (gl->context) {
    egl.MakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    egl.DestroyContext(gl->display, gl->context);
  }
  // The display stays initialised: terminating it is slow, and unloads a driver that then leaks.
  egl.ReleaseThread();
}

// A driver reports resets only on request. One that cannot refuses the context, so this retries
// without the request.
static EGLContext create_context(EGLDisplay display, EGLConfig config, int minor) {
  // clang-format off
  const EGLint attributes[] = {
      EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET,
      EGL_CONTEXT_MAJOR_VERSION, GL_MAJOR,
      EGL_CONTEXT_MINOR_VERSION, minor,
      EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
      EGL_NONE};
  // clang-format on
  EGLContext context = egl.CreateContext(display, config, EGL_NO_CONTEXT, attributes);
  return context ? context : egl.CreateContext(display, config, EGL_NO_CONTEXT, attributes + 2);
}

bool egl_open(Gl *gl, int device, Error *error) {
  static const Platform platform = {"egl", egl_close, egl_make_current};
  if (!load_library(error))
    return false;
  gl->platform = &platform;
  EGLDeviceEXT devices[MAX_DEVICES];
  gl->display = device < list_devices(devices)
                    ? egl.GetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[device], NULL)
                    : egl.GetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  if (!gl->display || !egl.Initialize(gl->display, NULL, NULL) || !egl.BindAPI(EGL_OPENGL_API))
    return fail(error, "EGL found no driver that starts (error 0x%X)", (unsigned)egl.GetError());

  const EGLint wanted[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
  EGLConfig config = EGL_NO_CONFIG_KHR;
  EGLint count = 0;
  egl.ChooseConfig(gl->display, wanted, &config, 1, &count);
  for (int minor = GL_BEST_MINOR; minor >= GL_LEAST_MINOR && !gl->context; minor--)
    gl->context = create_context(gl->display, config, minor);
  if (!gl->context)
    return fail(error, "the EGL driver offers no OpenGL 4.1 core context (error 0x%X)",
                (unsigned)egl.GetError());
  return true;
}
#else
#ifdef __EMSCRIPTEN__
#define NO_EGL_REASON                                                                              \
  "a browser has none for --preview, --nbody or a shader, which need the command"
#else
#define NO_EGL_REASON "this build has no EGL"
#endif

int gl_device_count(void) {
  return 0;
}

bool egl_device_is_software(int device) {
  (void)device;
  return false;
}

Gpu egl_describe_device(int device) {
  (void)device;
  return (Gpu){0};
}

bool egl_open(Gl *gl, int device, Error *error) {
  (void)gl;
  (void)device;
  return fail(error, "%s", NO_EGL_REASON);
}
#endif
