// What the files of this folder share.
#pragma once

#include <GL/glew.h>

#include "gl/gl.h"

// A way to get a context. `open` makes it current; `close` is safe after a failed open.
typedef struct {
  const char *name;
  void (*close)(Gl *gl);
} Platform;

typedef struct Program {
  struct Program *next;
  GLuint name;
  GLint extent, origins;
  char key[]; // The header of its source, and its file.
} Program;

struct Texture {
  Texture *next;
  GLuint name;
  Texels texels;
  int64_t width, height;
  bool taken;
};

struct Gl {
  const Platform *platform;
  void *display, *context; // The platform's own handles.
  GlInfo info;
  GLuint framebuffer, vertex_array, params;
  Program *programs;
  Texture *textures;
};

typedef struct {
  const char *define;
  GLenum internal_format, format, type;
} TexelFormat;

extern const TexelFormat texel_formats[];

// The versions to ask for, best first: compute needs 4.3, and macOS ends at 4.1.
enum { GL_MAJOR = 4, GL_BEST_MINOR = 3, GL_LEAST_MINOR = 1 };

enum { TABLE_UNIT = GL_SOURCES, SPARE_UNIT, PARAMS_BYTES = 8192 };

// EGL's devices come first, then the surfaceless platform as number gl_device_count().
bool egl_device_is_software(int device);
bool egl_open(Gl *gl, int device, Error *error);
bool glfw_open(Gl *gl, Error *error);

// Fails if OpenGL has recorded an error. `doing` completes "cannot ...".
bool gl_check(const char *doing, Error *error);

// Makes the texture the framebuffer's colour attachment.
void attach_texture(const Texture *texture);

// NULL on failure. The context owns it.
const Program *find_program(Gl *gl, const Draw *draw, Error *error);

void free_programs(Gl *gl);
void free_textures(Gl *gl);
