// What the files of this folder share.
#pragma once

#include <GL/glew.h>

#include "base/buffer.h"
#include "gl/custom.h"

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

struct CustomProgram {
  CustomProgram *next;
  GLuint name;
  bool compute;
  char *key;
  Uniform *uniforms;
  int uniform_count;
};

struct Texture {
  Texture *next;
  GLuint name;
  Texels texels;
  int64_t width, height;
  bool taken;
};

enum { SORT_BUFFERS = 5 };

// The buffer of parameters starts with slots for small ones, and ends with room for one large one.
enum { PARAM_SLOTS = 64, SLOT_BYTES = 256, PARAMS_BYTES = 8192 };

struct Gl {
  const Platform *platform;
  void *display, *context; // The platform's own handles.
  GlInfo info;
  GLsync pace;
  GLuint sort_buffers[SORT_BUFFERS], key_buffer;
  int64_t sort_words[SORT_BUFFERS];
  bool subgroups;                 // Known once there are sort buffers.
  Texture *spare_surfaces;        // The newest first.
  CustomProgram *custom_programs; // The newest first.
  GLuint framebuffer, copy_framebuffer, vertex_array, params;
  uint8_t slots[PARAM_SLOTS][SLOT_BYTES]; // What those hold.
  int64_t slots_filled;                   // So far; the oldest is replaced.
  int64_t unflushed_pixels;
  Program *programs;
  Texture *textures, *table;
  Buffer table_entries;
};

typedef struct {
  const char *define;
  GLenum internal_format, format, type;
} TexelFormat;

extern const TexelFormat texel_formats[];

// The versions to ask for, best first: compute needs 4.3, and macOS ends at 4.1.
enum { GL_MAJOR = 4, GL_BEST_MINOR = 3, GL_LEAST_MINOR = 1 };

enum { TABLE_UNIT = GL_SOURCES, SPARE_UNIT, EMPTY_UNIT, FIRST_CUSTOM_UNIT };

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

// Each leaves the driver's complaint in `log` when it fails.
bool attach_source(GLuint program, GLenum stage, const char *text, char *log, size_t log_size);
bool link_attached(GLuint program, char *log, size_t log_size);

// Gives the texture new storage, and leaves it bound for editing.
bool allocate_texture(const Gl *gl, Texture *texture, int64_t width, int64_t height, Error *error);
void bind_texture(int unit, const Texture *texture); // NULL empties the unit.

void bind_params(Gl *gl, const void *params, size_t size);

// These run the program in use.
void dispatch(const Draw *draw);
void draw_quad(const Texture *target, int width, int height);

GLsync send_fence(void);
bool await_fence(const Gl *gl, GLsync fence); // False if the wait fails.

void free_spare_surfaces(Gl *gl, int64_t kept_texels);
void free_custom_programs(Gl *gl, int kept);
void free_programs(Gl *gl);
void free_textures(Gl *gl);
