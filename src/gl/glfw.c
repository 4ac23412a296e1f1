// A context in a hidden window: for machines that have a display and no EGL, and to be shown.
#include "gl/glfw.h"

#include "gl/internal.h"
#include "os/library.h"

#define IMPORT(name) {"glfw" #name, &glfw.name},

GlfwLibrary glfw;

static bool load_library(Error *error) {
  static const Import imports[] = {EACH_GLFW_FUNCTION(IMPORT)};
  return library_import(GLFW_LIBRARY, imports, COUNT(imports), error);
}

// ---- Errands ----

void desktop_serve(Desktop *desktop) {
  lock_acquire(&desktop->lock);
  if (desktop->errand)
    desktop->errand(desktop->argument);
  desktop->errand = NULL;
  condition_wake_all(&desktop->served);
  lock_release(&desktop->lock);
}

static void run_errand(Desktop *desktop, void (*errand)(void *), void *argument) {
  lock_acquire(&desktop->lock);
  desktop->errand = errand;
  desktop->argument = argument;
  glfw.PostEmptyEvent();
  while (desktop->errand)
    condition_wait(&desktop->served, &desktop->lock);
  lock_release(&desktop->lock);
}

// ---- Contexts ----

static void destroy_window(void *window) {
  glfw.DestroyWindow(window);
}

static void glfw_close(Gl *gl) {
  if (!gl->desktop) {
    glfw.Terminate();
  } else if (gl->context) {
    glfw.MakeContextCurrent(NULL);
    run_errand(gl->desktop, destroy_window, gl->context);
  }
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

typedef struct {
  GLFWwindow *window;
  Error *error; // Says why, if there is none.
} Creation;

static void create_best_window(void *argument) {
  Creation *creation = argument;
  glfw.WindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfw.WindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfw.WindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfw.WindowHint(GLFW_CONTEXT_VERSION_MAJOR, GL_MAJOR);
  for (int minor = GL_BEST_MINOR; minor >= GL_LEAST_MINOR && !creation->window; minor--) {
    glfw.WindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
    creation->window = create_window(GLFW_LOSE_CONTEXT_ON_RESET);
    if (!creation->window)
      creation->window = create_window(GLFW_NO_ROBUSTNESS);
  }
  if (!creation->window)
    (void)fail_glfw(creation->error);
}

bool glfw_open(Gl *gl, Error *error) {
  static const Platform platform = {"glfw", glfw_close, glfw_make_current};
  if (!gl->desktop && !load_library(error))
    return false;
  gl->platform = &platform;
  Creation creation = {.error = error};
  if (gl->desktop)
    run_errand(gl->desktop, create_best_window, &creation);
  else if (glfw.Init())
    create_best_window(&creation);
  else
    return fail_glfw(error);
  gl->context = creation.window;
  return gl->context != NULL;
}
