// Waiting for the device.
#include "gl/internal.h"
#include "os/clock.h"

enum { POLLED_MS = 3 };

// NVIDIA's own waits fall asleep, and wake up to 0.4 ms late, so a short wait is spent polling.
bool await_fence(const Gl *gl, GLsync fence) {
  const GLuint64 second = 1000000000;
  const double polled_until = gl->info.software ? 0 : clock_ms() + POLLED_MS;
  GLenum state = GL_TIMEOUT_EXPIRED;
  while (state == GL_TIMEOUT_EXPIRED)
    state = glClientWaitSync(fence, 0, clock_ms() < polled_until ? 0 : second);
  return state != GL_WAIT_FAILED;
}

GLsync send_fence(void) {
  GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  glFlush();
  return fence;
}

void gl_flush(void) {
  glFlush();
}

bool gl_finish(const Gl *gl, Error *error) {
  GLsync fence = send_fence();
  const bool finished = await_fence(gl, fence);
  glDeleteSync(fence);
  return gl_check("run the kernels", error) &&
         (finished || fail(error, "the OpenGL device stopped answering"));
}

void gl_pace(Gl *gl) {
  GLsync earlier = gl->pace;
  gl->pace = send_fence();
  if (earlier) {
    await_fence(gl, earlier);
    glDeleteSync(earlier);
  }
}
