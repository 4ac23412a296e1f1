// GLFW, which is loaded on first use, as OpenGL is. To call a new function, add it to the list.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "device/gpu.h"
#include "os/thread.h"

// clang-format off
#define EACH_GLFW_FUNCTION(DO) \
  DO(Init) DO(Terminate) DO(GetError) DO(WindowHint) DO(CreateWindow) DO(DestroyWindow) \
  DO(MakeContextCurrent) DO(ShowWindow) DO(HideWindow) DO(SwapBuffers) DO(SwapInterval) \
  DO(WaitEvents) DO(PostEmptyEvent) DO(SetWindowTitle) DO(SetWindowSize) DO(GetWindowSize) \
  DO(GetFramebufferSize) DO(GetPrimaryMonitor) DO(GetMonitorWorkarea) DO(GetMouseButton) \
  DO(SetWindowUserPointer) DO(GetWindowUserPointer) DO(SetCharCallback) DO(SetKeyCallback) \
  DO(SetCursorPosCallback) DO(SetCursorEnterCallback) DO(SetScrollCallback) \
  DO(SetWindowCloseCallback) DO(SetWindowRefreshCallback)
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration.
#define GLFW_MEMBER(name) __typeof__(glfw##name) *name;

typedef struct {
  EACH_GLFW_FUNCTION(GLFW_MEMBER)
} GlfwLibrary;

extern GlfwLibrary glfw;

// Only the main thread may create and destroy windows. While it runs the window of --show, another
// thread that needs a hidden window posts the call here, and waits for it.
struct MainThread {
  Lock lock; // Guards the other fields.
  Condition served;
  void (*function)(void *argument);
  void *argument;
};

// The main thread calls this whenever it wakes.
void main_thread_serve(MainThread *main_thread);
