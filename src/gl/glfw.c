// A context in a hidden window, for machines that have a display and no EGL.
#include "gl/internal.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "os/library.h"

// clang-format off
#define EACH_FUNCTION(DO) \
  DO(Init) DO(Terminate) DO(GetError) DO(WindowHint) \
  DO(CreateWindow) DO(MakeContextCurrent)
// clang-format on
#define MEMBER(name) __typeof__(glfw##name) *name; // NOLINT(bugprone-macro-parentheses)
#define IMPORT(name) {"glfw" #name, &glfw.name},

// The library is loaded on first use, as OpenGL is.
static struct { EACH_FUNCTION(MEMBER) } glfw;

static bool load_library(Error *error) {
  static const Import imports[] = {EACH_FUNCTION(IMPORT)};
  return library_import(GLFW_LIBRARY, imports, COUNT(imports), error);
}

static void glfw_close(Gl *gl) {
  (void)gl;
  glfw.Terminate();
}

static bool glfw_make_current(Gl *gl, Error *error) {
  (void)error;
  glfw.MakeContextCurrent(gl->context);
  return true;
}

static bool fail_glfw(Error *error) {
  const char *cause = NULL;
  glfw.GetError(&cause);
  return fail(error, "GLFW cannot open a window (%s)", cause ? cause : "no reason given");
}

// A driver tells of a reset only if it is asked to, and one that cannot refuses the request.
static GLFWwindow *create_window(int robustness) {
  glfw.WindowHint(GLFW_CONTEXT_ROBUSTNESS, robustness);
  return glfw.CreateWindow(1, 1, "gpunoise", NULL, NULL);
}

bool glfw_open(Gl *gl, Error *error) {
  static const Platform platform = {"glfw", glfw_close, glfw_make_current};
  if (!load_library(error))
    return false;
  gl->platform = &platform;
  if (!glfw.Init())
    return fail_glfw(error);
  glfw.WindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfw.WindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfw.WindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfw.WindowHint(GLFW_CONTEXT_VERSION_MAJOR, GL_MAJOR);
  for (int minor = GL_BEST_MINOR; minor >= GL_LEAST_MINOR && !gl->context; minor--) {
    glfw.WindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
    gl->context = create_window(GLFW_LOSE_CONTEXT_ON_RESET);
    if (!gl->context)
      gl->context = create_window(GLFW_NO_ROBUSTNESS);
  }
  if (!gl->context)
    return fail_glfw(error);
  return true;
}
