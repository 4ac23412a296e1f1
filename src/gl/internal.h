// What the files of this folder share.
#pragma once

#include "base/buffer.h"
#include "gl/custom.h"
#include "gl/draw.h"
#include "gl/library.h"

// A way to get a context. Opening one makes it current; `close` is safe after a failed open.
typedef struct {
  const char *name;
  void (*close)(Gl *gl);
} Platform;

struct Program {
  Program *next;
  uint64_t key;
  GLuint name;
  bool compute;
  GLint extent, origins; // For a kernel of ours: where those uniforms are.
  Uniform *uniforms;     // For a user's, once it has been asked.
  int uniform_count;
};

struct Texture {
  Texture *next;
  GLuint name;
  TextureShape shape;
  bool taken;
};

enum { SORT_BUFFERS = 5 };

// The buffer of parameters starts with slots for small ones, and ends with room for one large one.
enum { PARAM_SLOTS = 64, SLOT_BYTES = 256 };

struct Gl {
  const Platform *platform;
  void *display, *context; // The platform's own handles.
  GlInfo info;
  GLuint framebuffer, copy_framebuffer, vertex_array;
  GLsync pace;
  int64_t unflushed_pixels;
  int bound_sources;

  GLuint params;
  uint8_t slots[PARAM_SLOTS][SLOT_BYTES]; // What its slots hold.
  int64_t slots_filled;                   // So far; the oldest is replaced.

  Program *programs; // The last used comes first.
  Texture *textures, *table;
  int64_t texture_bytes, texture_budget;
  Buffer table_entries;

  GLuint sort_buffers[SORT_BUFFERS], key_buffer;
  int64_t sort_words[SORT_BUFFERS];
};

// The versions to ask for, best first: compute needs 4.3, and macOS ends at 4.1.
enum { GL_MAJOR = 4, GL_BEST_MINOR = 3, GL_LEAST_MINOR = 1 };

// Texture units. A kernel's sources come first.
enum { TABLE_UNIT = MAX_INPUTS, SPARE_UNIT, EMPTY_UNIT, FIRST_CUSTOM_UNIT };

// ---- egl.c and glfw.c ----

// EGL's devices come first, then the surfaceless platform as number gl_device_count().
bool egl_device_is_software(int device);
bool egl_open(Gl *gl, int device, Error *error);
bool glfw_open(Gl *gl, Error *error);

// ---- wait.c ----

// Fails if OpenGL has recorded an error. `doing` completes "cannot ...".
bool gl_check(const char *doing, Error *error);
GLsync gl_send_fence(void);
bool gl_await_fence(const Gl *gl, GLsync fence); // False if the wait fails.

// ---- texture.c ----

typedef struct {
  const char *name; // In shaders/lib/target.glsl.
  GLenum internal_format, format, type;
  int bytes;
} TexelFormat;

extern const TexelFormat gl_texel_formats[];

// NULL empties the unit, or the framebuffer's attachment.
void gl_bind_texture(int unit, const Texture *texture);
void gl_attach(GLenum attachment, const Texture *texture);
void gl_free_textures(Gl *gl);

// ---- program.c and params.c ----

void gl_free_programs(Gl *gl, int kept);
void gl_bind_params(Gl *gl, const void *params, size_t size);

// ---- draw.c ----

// The two halves of gl_draw. `formulas`, if given, lists more files of shaders/ and ends with NULL.
Program *gl_build_kernel(Gl *gl, uint64_t key, const Draw *draw, const char *const *formulas,
                         Error *error);
void gl_run_kernel(Gl *gl, const Program *program, const Draw *draw);

// These run the program in use.
void gl_dispatch(const Draw *draw);
void gl_draw_quad(Texture *const *targets, int count, Size size);

// ---- fused.c ----

// The draw has all but its shader.
bool gl_draw_fused(Gl *gl, const Stage *stage, Draw draw, Error *error);
