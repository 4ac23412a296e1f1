// What a script cannot do for itself: make a context whose callbacks are the module's `onProgress`
// and `onMessage`. See library.ts.
#include <emscripten.h>

#include "gpunoise.h"

// clang-format off
EM_JS(int, tell_progress, (double fraction), { Module["onProgress"](fraction); return 0; })
EM_JS(void, tell_message, (int kind, const char *text), { Module["onMessage"](kind, UTF8ToString(text)); })
// clang-format on

static int on_progress(void *user, double fraction) {
  (void)user;
  return tell_progress(fraction);
}

static void on_message(void *user, gpunoise_message kind, const char *text) {
  (void)user;
  tell_message((int)kind, text);
}

EMSCRIPTEN_KEEPALIVE gpunoise_context *create_context(int threads) {
  return gpunoise_create(
      &(gpunoise_options){threads, .progress = on_progress, .message = on_message});
}
