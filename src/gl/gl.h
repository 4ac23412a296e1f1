// The OpenGL layer. Only this folder calls OpenGL, and only from the thread that opened the
// context.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/rect.h"

typedef struct Gl Gl;

// ---- Contexts ----

typedef enum { CONTEXT_AUTO, CONTEXT_EGL, CONTEXT_GLFW } ContextKind;
typedef enum { STAGE_AUTO, STAGE_FRAGMENT, STAGE_COMPUTE } Stage;

enum { ANY_DEVICE = -1 };

typedef struct {
  ContextKind kind;
  int device;         // An index below gl_device_count(), or ANY_DEVICE, which prefers hardware.
  bool hardware_only; // Fail in place of opening a software renderer.
} GlRequest;

typedef struct {
  char renderer[128], version[128];
  const char *context; // "egl" or "glfw".
  bool software, compute;
  bool streams;   // Compute shaders can write to pixel buffers.
  int max_side;   // Of a texture that can be rendered to.
  int64_t memory; // Bytes of video memory; 0 when the driver does not say.
} GlInfo;

int gl_device_count(void);
int gl_software_device(void); // ANY_DEVICE when there is none.

// NULL on failure. One context may be open at a time.
Gl *gl_open(GlRequest request, Error *error);
void gl_close(Gl *gl); // NULL is allowed.
const GlInfo *gl_info(const Gl *gl);

// Lets the device start on what is queued.
void gl_flush(void);

// Waits for all that was submitted, and reports any error since the last check.
bool gl_finish(const Gl *gl, Error *error);

// Waits for all that was queued before the call before this one, so that the queue stays short.
void gl_pace(Gl *gl);

// ---- Textures ----

// A plane holds floats for later passes; U8, U16 and F32 hold a file's samples. VEC4 and BYTES are
// RGBA.
typedef enum {
  TEXELS_PLANE,
  TEXELS_U8,
  TEXELS_U16,
  TEXELS_F32,
  TEXELS_VEC2,
  TEXELS_VEC4,
  TEXELS_BYTES,
  TEXELS_DEPTH
} Texels;

typedef struct Texture Texture;
typedef struct Readback Readback;

// A texture of at least this size, with undefined content; NULL on failure. The context owns it,
// and reuses it once it is given back.
Texture *gl_take_texture(Gl *gl, Texels texels, int64_t width, int64_t height, Error *error);
void gl_give_back(Texture *texture); // NULL is allowed.

// Fills the texture's first rows and columns from tightly packed texels.
void gl_upload(Texture *texture, int64_t width, int64_t height, const void *texels);

// A row of RGBA floats, valid until the next call. The same entries are not uploaded twice running.
Texture *gl_table(Gl *gl, const float *entries, int count, Error *error);

// ---- Passes ----

enum { GL_SOURCES = 4 };

typedef struct {
  Texture *texture;
  int x, y; // Where the pass's first pixel lies in it.
} TextureView;

typedef struct {
  const char *shader;  // A file of shaders/. A .comp file has its own main, and needs `groups`.
  const char *defines; // Lines that stand before it; may be NULL.
  Stage stage;         // Not auto.
  int groups[2];
  // Optional: the target is cleared, and this shader's squares are laid over it in order. The
  // kernel gives their colour, multiplied by its alpha.
  const char *vertex;
  int sprites;
  const void *params; // In std140 layout.
  size_t params_size;
  TextureView sources[GL_SOURCES];
  Texture *table;
  Texture *target;  // May be NULL for a .comp file.
  Readback *stream; // Or else that file writes here, between gl_begin_readback and gl_end_readback.
  int width, height;
} Draw;

// Queues a pass, compiling its program on first use.
bool gl_draw(Gl *gl, const Draw *draw, Error *error);

// Reduces a plane to four floats on the device, as shaders/reduce.glsl describes, and reads them.
bool gl_reduce(Gl *gl, Stage stage, TextureView plane, int width, int height, bool moments,
               float result[4], Error *error);

// Reads a rectangle of floats at once, into rows that are `stride` texels apart.
bool gl_download(const Gl *gl, TextureView plane, Rect rect, float *to, int64_t stride,
                 Error *error);

// ---- Readback ----

// A pixel buffer. A zeroed one is empty.
struct Readback {
  unsigned buffer;
  size_t capacity;
  void *mapped, *fence;
  bool persistent;
};

// Makes the buffer ready for reads of up to `bytes` in all. Its earlier pixels become invalid.
bool gl_begin_readback(Readback *readback, size_t bytes, Error *error);

// Queues a copy of a texture's rectangle to `offset`, with rows `row_texels` apart.
void gl_read(Readback *readback, Texture *texture, Rect rect, size_t offset, int64_t row_texels);

void gl_end_readback(Readback *readback);

// Waits for the reads. Any thread may use the pixels, until the next gl_begin_readback.
const uint8_t *gl_await_readback(const Gl *gl, Readback *readback, Error *error);

void gl_free_readback(Readback *readback);
