// Linked into the same copy of gpunoise as faults.c. GPUNOISE_DRIVER="KIND N" changes OpenGL:
//
//   reset N    The Nth pass resets the GPU. It and all later ones of that context do nothing.
//   lose N     Like reset, and no context opens afterwards.
//   side N     Textures end at N a side, and storage buffers at N * N bytes.
//   slow N     By the program's clock, a pixel of noise or of a user's shader takes N ns. A
//              shader's take 20 times that from row 256 on.
//   late N     By the program's clock, every pass takes N ms.
//   reject N   The Nth shader does not compile.
//   order 1    Each shader that is compiled and each pass is reported.
//   cut 1      Every pass seems long, and so runs in portions.
//   timed 1    Each pass is waited for and timed.
//   count 1    A context's objects are counted at each pass, and each new most is reported.
//   strict 1   A store to an image that lacks a barrier before it is reported.
//   blank 1    The driver computes nothing, so a reduction is said to find values from 0 to 1.
//
// With slow and timed, each submission that is the longest so far is reported.
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device/gl/internal.h"
#include "os/clock.h"
#include "os/library.h"
#include "pretend.h"

enum { GROUP_SIDE = 16, FIRST_HEAVY_ROW = 256, HEAVY_FACTOR = 20 };

// 0 if the driver is of another kind.
static long amount_of(const char *kind) {
  const char *driver = getenv("GPUNOISE_DRIVER");
  const size_t length = strlen(kind);
  return driver && strncmp(driver, kind, length) == 0 ? strtol(driver + length, NULL, 10) : 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names.
__typeof__(clock_ms) __real_clock_ms;
__typeof__(gl_load_library) __real_gl_load_library;
__typeof__(gl_reduce) __real_gl_reduce;
__typeof__(gl_submit) __real_gl_submit;

static struct {
  PFNGLDISPATCHCOMPUTEPROC dispatch;
  PFNGLMEMORYBARRIERPROC barrier;
  PFNGLBINDIMAGETEXTUREPROC bind_image;
  PFNGLFRAMEBUFFERTEXTURE2DPROC attach;
  PFNGLGETINTEGER64VPROC get_long;
  PFNGLUNIFORM2IPROC set_pair;
  PFNGLSHADERSOURCEPROC set_source;
  GlLibrary first; // The functions of OpenGL 1.1.
} real;

// ---- Resets ----

static long passes;

// 0 if no pass resets the GPU.
static long resetting_pass(void) {
  return amount_of("reset") + amount_of("lose");
}

static bool is_reset(void) {
  return resetting_pass() && passes >= resetting_pass();
}

// As the specification allows: once, and only to a context that asked.
static GLenum reset_status(void) {
  static bool has_told;
  GLint strategy = 0;
  real.first.GetIntegerv(GL_RESET_NOTIFICATION_STRATEGY, &strategy);
  if (!is_reset() || has_told || strategy != GL_LOSE_CONTEXT_ON_RESET)
    return GL_NO_ERROR;
  has_told = true;
  return GL_UNKNOWN_CONTEXT_RESET;
}

// ---- Limits ----

static void get_integers(GLenum name, GLint *values) {
  real.first.GetIntegerv(name, values);
  if (name == GL_MAX_TEXTURE_SIZE)
    values[0] = (GLint)amount_of("side");
}

static void get_long(GLenum name, GLint64 *value) {
  real.get_long(name, value);
  if (name == GL_MAX_SHADER_STORAGE_BLOCK_SIZE)
    *value = amount_of("side") * amount_of("side");
}

// ---- Shaders ----

static void set_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                       const GLint *lengths) {
  static long shaders;
  static const GLchar *const nonsense = "#version 410 core\n#error rejected\n";
  if (amount_of("order"))
    fputs("shader\n", stderr);
  if (++shaders != amount_of("reject")) {
    real.set_source(shader, count, texts, lengths);
    return;
  }
  fputs("struck\n", stderr);
  real.set_source(shader, 1, &nonsense, NULL);
}

// ---- Results ----

// Without this, a step that checks its input would refuse to run.
bool __wrap_gl_reduce(const Device *device, View from, Size size, bool moments, Summary *summary,
                      Error *error) {
  if (!amount_of("blank"))
    return __real_gl_reduce(device, from, size, moments, summary, error);
  summary_merge(summary, (Summary){.max = 1, .count = size_area(size), .mean = 0.5});
  return __real_gl_reduce(device, from, size, moments, &(Summary){0}, error);
}

// ---- Objects ----

// A driver that reuses names and one that does not both stay below this in a test.
enum { MOST_NAMES = 4096 };

static void count_objects(void) {
  static const char *const kinds[] = {"glIsTexture", "glIsBuffer",      "glIsProgram",
                                      "glIsShader",  "glIsFramebuffer", "glIsQuery",
                                      "glIsSampler", "glIsVertexArray"};
  static _Thread_local int most; // Each context has a thread of its own.
  int count = 0;
  for (int i = 0; i < COUNT(kinds); i++) {
    GLboolean (*exists)(GLuint) = NULL;
    if (!library_import("libGL.so.1", &(Import){kinds[i], &exists}, 1, &(Error){0}))
      abort();
    for (GLuint name = 1; name < MOST_NAMES; name++)
      count += exists(name);
  }
  if (count > most) {
    most = count;
    fprintf(stderr, "%d objects\n", most);
  }
}

// ---- Time ----

_Atomic double pretended_ms;
static double submission_ms, longest_ms;
static GLint first_row; // Of the next dispatch, in work groups.

// On a slow driver nothing else takes time, so the real one's speed changes nothing.
double __wrap_clock_ms(void) {
  return pretended_ms + (amount_of("slow") ? 0 : __real_clock_ms());
}

void __wrap_gl_submit(Gl *gl, Pass pass) {
  if (amount_of("cut"))
    pass.pace->ms_per_cost = 1;
  __real_gl_submit(gl, pass);
}

// In the program that is in use; -1 if it has none.
static GLint find_uniform(const char *name) {
  GLint program = 0;
  real.first.GetIntegerv(GL_CURRENT_PROGRAM, &program);
  return glGetUniformLocation((GLuint)program, name);
}

static void wait_for_device(void) {
  GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  while (glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) == GL_TIMEOUT_EXPIRED) {
  }
  glDeleteSync(fence);
}

static double begin_pass(void) {
  if (++passes == resetting_pass())
    fputs("struck\n", stderr);
  if (amount_of("order"))
    fputs("pass\n", stderr);
  if (amount_of("count"))
    count_objects();
  if (amount_of("timed"))
    wait_for_device();
  return __real_clock_ms();
}

static int64_t work_of(Rect pixels) {
  if (find_uniform("gn_origin") < 0)
    return find_uniform("table") >= 0 ? pixels.width * pixels.height : 0;
  const int64_t heavy = clamp(pixels.y + pixels.height - FIRST_HEAVY_ROW, 0, pixels.height);
  return pixels.width * (pixels.height + (HEAVY_FACTOR - 1) * heavy);
}

static void end_pass(double start_ms, Rect pixels) {
  if (amount_of("timed")) {
    wait_for_device();
    submission_ms += __real_clock_ms() - start_ms;
  }
  const double ms = (double)(amount_of("slow") * work_of(pixels)) / 1e6;
  pretended_ms = pretended_ms + ms + (double)amount_of("late");
  submission_ms += ms;
  if (submission_ms > longest_ms) {
    longest_ms = submission_ms;
    fprintf(stderr, "longest submission %.1f ms\n", longest_ms);
  }
}

static void flush(void) {
  submission_ms = 0;
  real.first.Flush();
}

static void set_pair(GLint location, GLint x, GLint y) {
  if (location == find_uniform("gn_first_group"))
    first_row = y;
  real.set_pair(location, x, y);
}

// ---- Barriers ----

enum { MOST_TEXTURES = 1024 };

static bool was_attached[MOST_TEXTURES]; // By name, since the last barrier.
static GLuint images[MAX_OUTPUTS];       // That were bound since the last dispatch.

static void attach(GLenum target, GLenum attachment, GLenum kind, GLuint texture, GLint level) {
  was_attached[texture % MOST_TEXTURES] = texture != 0;
  real.attach(target, attachment, kind, texture, level);
}

static void barrier(GLbitfield bits) {
  if (bits & GL_SHADER_IMAGE_ACCESS_BARRIER_BIT)
    memset(was_attached, 0, sizeof was_attached);
  real.barrier(bits);
}

static void bind_image(GLuint unit, GLuint texture, GLint level, GLboolean layered, GLint layer,
                       GLenum access, GLenum format) {
  images[unit] = texture;
  real.bind_image(unit, texture, level, layered, layer, access, format);
}

// ---- Passes ----

static void dispatch(GLuint columns, GLuint rows, GLuint layers) {
  for (int i = 0; amount_of("strict") && i < MAX_OUTPUTS; i++)
    if (images[i])
      fputs(was_attached[images[i] % MOST_TEXTURES] ? "unsafe store\n" : "safe store\n", stderr);
  memset(images, 0, sizeof images);
  const double start_ms = begin_pass();
  if (!is_reset())
    real.dispatch(columns, rows, layers);
  end_pass(start_ms, (Rect){0, (int64_t)first_row * GROUP_SIDE, (int64_t)columns * GROUP_SIDE,
                            (int64_t)rows * GROUP_SIDE});
}

static Rect get_rect(GLenum name) {
  GLint rect[4];
  real.first.GetIntegerv(name, rect);
  return (Rect){rect[0], rect[1], rect[2], rect[3]};
}

static void draw(GLenum mode, GLint first, GLsizei count) {
  GLint scissored = 0;
  real.first.GetIntegerv(GL_SCISSOR_TEST, &scissored);
  const double start_ms = begin_pass();
  if (!is_reset())
    real.first.DrawArrays(mode, first, count);
  end_pass(start_ms, rect_intersection(get_rect(GL_VIEWPORT),
                                       get_rect(scissored ? GL_SCISSOR_BOX : GL_VIEWPORT)));
}

#define SWAP(function, saved, replacement) (saved) = (function), (function) = (replacement)

bool __wrap_gl_load_library(Error *error) {
  if (!__real_gl_load_library(error))
    return false;
  if (!getenv("GPUNOISE_DRIVER"))
    return true;
  if (is_reset() && amount_of("lose"))
    return fail(error, "the GPU is gone");
  if (is_reset()) // A new context has not been.
    unsetenv("GPUNOISE_DRIVER");
  if (glFlush == flush) // The table is filled once.
    return true;
  real.first = gl_library;
  glDrawArrays = draw;
  glFlush = flush;
  SWAP(glDispatchCompute, real.dispatch, dispatch);
  SWAP(glShaderSource, real.set_source, set_source);
  SWAP(glMemoryBarrier, real.barrier, barrier);
  SWAP(glBindImageTexture, real.bind_image, bind_image);
  SWAP(glFramebufferTexture2D, real.attach, attach);
  SWAP(glUniform2i, real.set_pair, set_pair);
  if (resetting_pass())
    glGetGraphicsResetStatusARB = reset_status;
  if (amount_of("side")) {
    glGetIntegerv = get_integers;
    SWAP(glGetInteger64v, real.get_long, get_long);
  }
  return true;
}
// NOLINTEND(bugprone-reserved-identifier)
