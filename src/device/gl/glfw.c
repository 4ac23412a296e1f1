// A context in a hidden window, for machines that have a display and no EGL. --show makes such a
// window visible.
#include "device/gl/glfw.h"

#include "device/gl/internal.h"
#include "os/library.h"

#define IMPORT(name) {"glfw" #name, &glfw.name},

GlfwLibrary glfw;

// GLFW is not thread-safe, and several engines may use it. The last of them terminates it.
static Lock users_lock = NEW_LOCK;
static int users;

static bool load_library(Error *error) {
  static const Import imports[] = {EACH_GLFW_FUNCTION(IMPORT)};
  return library_import(GLFW_LIBRARY, imports, COUNT(imports), error);
}

// ---- Calls on the main thread ----

void main_thread_serve(MainThread *main_thread) {
  lock_acquire(&main_thread->lock);
  if (main_thread->function)
    main_thread->function(main_thread->argument);
  main_thread->function = NULL;
  condition_wake_all(&main_thread->served);
  lock_release(&main_thread->lock);
}

static void call_on_main_thread(MainThread *main_thread, void (*function)(void *), void *argument) {
  lock_acquire(&main_thread->lock);
  main_thread->function = function;
  main_thread->argument = argument;
  glfw.PostEmptyEvent();
  while (main_thread->function)
    condition_wait(&main_thread->served, &main_thread->lock);
  lock_release(&main_thread->lock);
}

// ---- Contexts ----

static void destroy_window(void *window) {
  glfw.DestroyWindow(window);
}

static void glfw_close(Gl *gl) {
  if (gl->context)
    glfw.MakeContextCurrent(NULL);
  if (gl->main_thread) {
    if (gl->context)
      call_on_main_thread(gl->main_thread, destroy_window, gl->context);
    return;
  }
  lock_acquire(&users_lock);
  if (--users == 0)
    glfw.Terminate();
  else
    destroy_window(gl->context);
  lock_release(&users_lock);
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

// A driver reports resets only on request. One that cannot refuses the window, so the caller
// retries without the request.
static GLFWwindow *create_window(int robustness) {
  glfw.WindowHint(GLFW_CONTEXT_ROBUSTNESS, robustness);
  return glfw.CreateWindow(1, 1, "gpunoise", NULL, NULL);
}

typedef struct {
  GLFWwindow *window;
  Error *error; // Set if `window` is NULL.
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
  Creation creation = {.error = error};
  if (gl->main_thread) {
    gl->platform = &platform;
    call_on_main_thread(gl->main_thread, create_best_window, &creation);
  } else {
    lock_acquire(&users_lock);
    if (users > 0 || (load_library(error) && (glfw.Init() || fail_glfw(error)))) {
      users++;
      gl->platform = &platform;
      create_best_window(&creation);
    }
    lock_release(&users_lock);
  }
  gl->context = creation.window;
  return gl->context != NULL;
}
