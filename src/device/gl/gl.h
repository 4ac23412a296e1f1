// An OpenGL context. Only this folder calls OpenGL, and only from the thread that opened the
// context, or got it from an Opener.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/rect.h"

typedef struct Gl Gl;
typedef struct MainThread MainThread; // Calls GLFW for other threads, while it has a window.

typedef enum { CONTEXT_AUTO, CONTEXT_EGL, CONTEXT_GLFW } ContextKind;
typedef enum { SHADER_AUTO, SHADER_FRAGMENT, SHADER_COMPUTE } ShaderKind;

enum { ANY_DEVICE = -1 };

typedef struct {
  ContextKind kind;
  int device; // An index below gl_device_count(), or ANY_DEVICE, which prefers a discrete GPU.
  bool hardware_only; // Fail in place of opening a software renderer.
  bool may_use_glfw;  // Even if `kind` is auto. GLFW is not safe beside a host that uses it too.
  MainThread *main_thread; // NULL unless a window is open.
} GlRequest;

typedef struct {
  char renderer[128], version[128];
  const char *context; // "egl" or "glfw".
  bool software, compute;
  bool subgroups;          // They have 32 threads, with ballots and shuffles.
  bool persistent_buffers; // Pixel buffers stay mapped while the device writes to them.
  int max_side;            // Of a texture that can be rendered to.
  int64_t storage_bytes;   // Of the largest buffer that a compute shader can index.
  int64_t memory;          // Bytes that the device can use; 0 when the driver does not say.
} GlInfo;

int gl_device_count(void);
int gl_software_device(void); // ANY_DEVICE when there is none.

// NULL on failure. A thread may have one context at a time.
Gl *gl_open(GlRequest request, Error *error);
void gl_close(Gl *gl); // NULL is allowed.
const GlInfo *gl_info(const Gl *gl);

// After a reset the context computes nothing, and its buffers keep what they had.
bool gl_was_reset(Gl *gl);

// Lets the device start on what is queued.
void gl_flush(Gl *gl);

// Waits for all that was submitted, and reports a reset, or any error since the last check.
bool gl_finish(Gl *gl, Error *error);

// Waits for all that was queued before the previous call, so that the queue stays short.
void gl_keep_up(Gl *gl);
