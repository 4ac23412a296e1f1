// How to ask for a GPU, and what an open GPU reports about itself.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct MainThread MainThread; // Creates windows for other threads while --show is open.

typedef enum { CONTEXT_AUTO, CONTEXT_EGL, CONTEXT_GLFW } ContextKind;
typedef enum { SHADER_AUTO, SHADER_FRAGMENT, SHADER_COMPUTE } ShaderKind;

enum { ANY_DEVICE = -1 };

typedef struct {
  ContextKind kind;
  int device;         // A number that --info lists, or ANY_DEVICE, which prefers a discrete GPU.
  bool hardware_only; // Fail rather than open a software renderer.
  bool may_use_glfw;  // GLFW has global state, so it is not safe beside a host that uses it too.
  // Only start a hardware driver, which any thread may do. The device then needs `adopt`.
  bool in_background;
  MainThread *main_thread; // NULL unless a window is open.
} GpuRequest;

typedef struct {
  char renderer[128], version[128];
  const char *context; // "egl" or "glfw".
  bool software, compute;
  bool has_loop_budget;     // It silently ends a shader after 65,535 iterations of its loops.
  bool subgroups;           // The driver reports subgroups of 32, with ballots and shuffles.
  bool persistent_buffers;  // Pixel buffers stay mapped while the device writes to them.
  int max_side;             // The longest side of a texture that can be rendered to.
  int64_t storage_capacity; // The most pixels that compute shaders can sort or label.
  int64_t memory;           // Bytes that the device can use; 0 when the driver does not say.
} GpuInfo;
