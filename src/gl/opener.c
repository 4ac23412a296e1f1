// The context is first made current by the thread that keeps it, because moving it from one thread
// to another takes NVIDIA's driver 40 ms.
#include "gl/opener.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "gl/internal.h"
#include "os/thread.h"

struct Opener {
  Thread thread;
  Gl *gl;
  atomic_bool done;
};

static void *work(void *argument) {
  Opener *opener = argument;
  for (int device = 0; !opener->gl && device <= gl_device_count(); device++)
    if (!egl_device_is_software(device))
      opener->gl = gl_create(device, &(Error){0});
  opener->done = true;
  return NULL;
}

Opener *opener_start(Error *error) {
  Opener *opener = calloc(1, sizeof *opener);
  if (!opener) {
    (void)fail_memory(error);
    return NULL;
  }
  gl_set_environment(); // Not while another thread may read it.
  if (thread_start(&opener->thread, work, opener, error))
    return opener;
  free(opener);
  return NULL;
}

bool opener_is_done(const Opener *opener) {
  return opener->done;
}

Gl *opener_finish(Opener *opener) {
  thread_join(opener->thread);
  Gl *gl = opener->gl;
  free(opener);
  const GlRequest request = {CONTEXT_AUTO, ANY_DEVICE, .hardware_only = true};
  Error ignored;
  gl = gl_adopt(gl, request, &ignored);
  // This tries a window too, which only the main thread may open.
  return gl ? gl : gl_open(request, &ignored);
}
