// The context is first made current by the thread that keeps it, because moving it from one thread
// to another takes NVIDIA's driver 40 ms.
#include "device/gl/opener.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "device/gl/internal.h"
#include "os/thread.h"

struct Opener {
  Thread thread;
  Gl *gl;
  atomic_bool done;
};

static void *work(void *argument) {
  Opener *opener = argument;
  int order[MAX_DEVICES + 1];
  const int count = gl_order_devices(false, order);
  for (int i = 0; !opener->gl && i < count; i++)
    opener->gl = gl_create(order[i], NULL, &(Error){0});
  opener->done = true;
  return NULL;
}

Opener *opener_start(Error *error) {
  Opener *opener = calloc(1, sizeof *opener);
  if (!opener) {
    (void)fail_memory(error);
    return NULL;
  }
  if (thread_start(&opener->thread, work, opener, error))
    return opener;
  free(opener);
  return NULL;
}

bool opener_is_done(const Opener *opener) {
  return opener->done;
}

Gl *opener_finish(Opener *opener, GlRequest request) {
  thread_join(opener->thread);
  Gl *gl = opener->gl;
  free(opener);
  Error ignored;
  gl = gl_adopt(gl, request, &ignored);
  // This tries a window too, which only the main thread may open.
  return gl ? gl : gl_open(request, &ignored);
}
