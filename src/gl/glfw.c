// A context in a hidden window, for machines that have a display and no EGL.
#include "gl/internal.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

static void glfw_close(Gl *gl) {
  (void)gl;
  glfwTerminate();
}

static bool fail_glfw(Error *error) {
  const char *cause = NULL;
  glfwGetError(&cause);
  return fail(error, "GLFW cannot open a window (%s)", cause ? cause : "no reason given");
}

bool glfw_open(Gl *gl, Error *error) {
  static const Platform platform = {"glfw", glfw_close};
  gl->platform = &platform;
  if (!glfwInit())
    return fail_glfw(error);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, GL_MAJOR);
  for (int minor = GL_BEST_MINOR; minor >= GL_LEAST_MINOR && !gl->context; minor--) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
    gl->context = glfwCreateWindow(1, 1, "gpunoise", NULL, NULL);
  }
  if (!gl->context)
    return fail_glfw(error);
  glfwMakeContextCurrent(gl->context);
  return true;
}
