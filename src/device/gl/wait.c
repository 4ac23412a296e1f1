// Waits for the device, and checks for errors and resets.
#include "device/gl/internal.h"
#include "os/clock.h"

enum { POLLED_MS = 3 };

bool gl_was_reset(Gl *gl) {
  // A driver may report a reset only once.
  if (gl->reports_resets && !gl->was_reset)
    gl->was_reset = glGetGraphicsResetStatusARB() != GL_NO_ERROR;
  return gl->was_reset;
}

bool gl_check(Gl *gl, const char *doing, Error *error) {
  const GLenum code = glGetError();
  gl->was_reset |= code == GL_CONTEXT_LOST;
  if (gl_was_reset(gl))
    return fail(error,
                "cannot %s: the GPU was reset, and has lost its work; try again, or give "
                "--backend cpu",
                doing);
  if (code == GL_NO_ERROR)
    return true;
  if (code == GL_OUT_OF_MEMORY)
    return fail(error, "cannot %s: the OpenGL device is out of memory", doing);
  return fail(error, "cannot %s: OpenGL error 0x%04X", doing, code);
}

// NVIDIA's blocking waits can wake 0.4 ms late, so this polls for the first few milliseconds.
bool gl_await_fence(const Gl *gl, GLsync fence) {
  const GLuint64 second = 1000000000;
  const double polled_until = gl->info.software ? 0 : clock_ms() + POLLED_MS;
  GLenum state = GL_TIMEOUT_EXPIRED;
  while (state == GL_TIMEOUT_EXPIRED)
    state = glClientWaitSync(fence, 0, clock_ms() < polled_until ? 0 : second);
  return state != GL_WAIT_FAILED;
}

void gl_flush(Gl *gl) {
  glFlush();
  gl->queued_ms = 0;
}

GLsync gl_send_fence(Gl *gl) {
  GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl_flush(gl);
  return fence;
}

bool gl_drain(Gl *gl) {
  GLsync fence = gl_send_fence(gl);
  const bool finished = gl_await_fence(gl, fence);
  glDeleteSync(fence);
  return finished;
}

bool gl_finish(Gl *gl, Error *error) {
  const bool finished = gl_drain(gl);
  if (!gl_check(gl, "run the kernels", error))
    return false;
  if (!finished)
    return fail(error, "the OpenGL device stopped answering");
  return true;
}

void gl_keep_up(const Device *device) {
  Gl *gl = device->context;
  GLsync earlier = gl->previous_fence;
  gl->previous_fence = gl_send_fence(gl);
  if (earlier) {
    gl_await_fence(gl, earlier);
    glDeleteSync(earlier);
  }
}
