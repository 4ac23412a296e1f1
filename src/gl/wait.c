// Waiting for the device, and asking how it fared.
#include "gl/internal.h"
#include "os/clock.h"

enum { POLLED_MS = 3 };

bool gl_check(const char *doing, Error *error) {
  const GLenum code = glGetError();
  if (code == GL_NO_ERROR)
    return true;
  if (code == GL_OUT_OF_MEMORY)
    return fail(error, "cannot %s: the OpenGL device is out of memory", doing);
  return fail(error, "cannot %s: OpenGL error 0x%04X", doing, code);
}

// NVIDIA's own waits fall asleep, and wake up to 0.4 ms late, so a short wait is spent polling.
bool gl_await_fence(const Gl *gl, GLsync fence) {
  const GLuint64 second = 1000000000;
  const double polled_until = gl->info.software ? 0 : clock_ms() + POLLED_MS;
  GLenum state = GL_TIMEOUT_EXPIRED;
  while (state == GL_TIMEOUT_EXPIRED)
    state = glClientWaitSync(fence, 0, clock_ms() < polled_until ? 0 : second);
  return state != GL_WAIT_FAILED;
}

GLsync gl_send_fence(void) {
  GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  glFlush();
  return fence;
}

void gl_flush(void) {
  glFlush();
}

bool gl_finish(const Gl *gl, Error *error) {
  GLsync fence = gl_send_fence();
  const bool finished = gl_await_fence(gl, fence);
  glDeleteSync(fence);
  if (!gl_check("run the kernels", error))
    return false;
  if (!finished)
    return fail(error, "the OpenGL device stopped answering");
  return true;
}

void gl_pace(Gl *gl) {
  GLsync earlier = gl->pace;
  gl->pace = gl_send_fence();
  if (earlier) {
    gl_await_fence(gl, earlier);
    glDeleteSync(earlier);
  }
}
