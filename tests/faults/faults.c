// Linked into a copy of gpunoise, in front of its own calls to the system. With
// GPUNOISE_FAULT="KIND N", the Nth call of that kind fails, and says so on stderr.
#include <GL/glew.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool strikes(const char *kind, int cause) {
  static atomic_long calls;
  const char *fault = getenv("GPUNOISE_FAULT");
  const size_t length = strlen(kind);
  if (!fault || strncmp(fault, kind, length) != 0 || ++calls != strtol(fault + length, NULL, 10))
    return false;
  fputs("struck\n", stderr);
  errno = cause;
  return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): the linker's names.
#define WRAP(kind, cause, failure, Type, name, parameters, arguments)                              \
  Type __real_##name parameters;                                                                   \
  Type __wrap_##name parameters {                                                                  \
    return strikes(kind, cause) ? failure : __real_##name arguments;                               \
  }

// clang-format off
WRAP("memory", ENOMEM, NULL, void *, malloc, (size_t size), (size))
WRAP("memory", ENOMEM, NULL, void *, calloc, (size_t count, size_t size), (count, size))
WRAP("memory", ENOMEM, NULL, void *, realloc, (void *old, size_t size), (old, size))
WRAP("memory", ENOMEM, NULL, char *, strdup, (const char *text), (text))
WRAP("memory", ENOMEM, ENOMEM, int, posix_memalign, (void **to, size_t align, size_t size), (to, align, size))
WRAP("write", EIO, -1, ssize_t, write, (int file, const void *data, size_t size), (file, data, size))
WRAP("rename", EIO, -1, int, rename, (const char *from, const char *to), (from, to))
WRAP("rename", EIO, -1, int, linkat, (int a, const char *from, int b, const char *to, int flags), (a, from, b, to, flags))
WRAP("rename", EPERM, -1, int, link, (const char *from, const char *to), (from, to))
WRAP("thread", EAGAIN, EAGAIN, int, pthread_create, (pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *with), (thread, how, run, with))
// clang-format on

// OpenGL is loaded by name, so its function is swapped as it is looked up.
static GLenum (*real_get_error)(void);

static GLenum faulty_get_error(void) {
  return strikes("gl", 0) ? GL_OUT_OF_MEMORY : real_get_error();
}

void *__real_dlsym(void *library, const char *name);

void *__wrap_dlsym(void *library, const char *name) {
  void *found = __real_dlsym(library, name);
  if (strcmp(name, "glGetError") == 0) {
    GLenum (*const faulty)(void) = faulty_get_error;
    memcpy(&real_get_error, &found, sizeof found);
    memcpy(&found, &faulty, sizeof found);
  }
  return found;
}

// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
