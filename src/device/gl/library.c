#include "device/gl/library.h"

#include "base/rect.h"
#include "os/library.h"
#include "os/thread.h"

GlLibrary gl_library;

#define IMPORT_LATER(name) {"__glew" #name, &gl_library.__glew##name},
#define IMPORT_FIRST(name) {"gl" #name, &gl_library.name},
#define IMPORT_GLEW(name) {"glew" #name, &gl_library.name},

static bool load(Error *error) {
  static const Import from_gl[] = {EACH_FIRST_FUNCTION(IMPORT_FIRST)};
  static const Import from_glew[] = {EACH_GLEW_FUNCTION(IMPORT_GLEW)
                                         EACH_LATER_FUNCTION(IMPORT_LATER)};
  if (!library_import(GL_LIBRARY, from_gl, COUNT(from_gl), error))
    return false;
  GLboolean *loads_all = NULL;
  if (!library_import(GLEW_LIBRARY, from_glew, COUNT(from_glew), error) ||
      !library_import(GLEW_LIBRARY, &(Import){"glewExperimental", &loads_all}, 1, error))
    return false;
  // Load every function, because a later context may offer more than this one.
  const GLboolean before = *loads_all;
  *loads_all = GL_TRUE;
  const GLenum status = glewInit();
  *loads_all = before;
  // GLEW looks for GLX after it has loaded the functions, and under EGL finds none.
  if (status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY)
    return fail(error, "cannot load OpenGL: %s", (const char *)glewGetErrorString(status));
  return true;
}

bool gl_load_library(Error *error) {
  static Lock lock = NEW_LOCK;
  static bool is_loaded;
  lock_acquire(&lock);
  const bool loaded = is_loaded = is_loaded || load(error);
  lock_release(&lock);
  return loaded;
}
