// An OpenGL context. Only this folder calls OpenGL, and only from the thread that opened the
// context, or adopted it.
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "base/rect.h"
#include "device/gpu.h"

typedef struct Gl Gl;

int gl_device_count(void);
int gl_software_device(void); // ANY_DEVICE when there is none.

// NULL on failure. A thread may have one context at a time.
Gl *gl_open(GpuRequest request, Error *error);
void gl_close(Gl *gl); // NULL is allowed.
const GpuInfo *gl_info(const Gl *gl);

// Waits for all that was submitted, and reports a reset, or any error since the last check.
bool gl_finish(Gl *gl, Error *error);

// Waits for all that was queued before the previous call, so that the queue stays short.
void gl_keep_up(Gl *gl);
