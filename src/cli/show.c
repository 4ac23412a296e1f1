// GLFW needs the main thread, so that has the window, and the watch gets a thread of its own. No
// job, however long, then keeps the window from answering.
#include "cli/show.h"

#include "cli/viewer.h"
#include "cli/watch.h"
#include "os/process.h"

#define MOST_GALLERY_BYTES (2048 * MEGABYTE)

typedef struct {
  const Command *first;
  Guard *guard;
  Gallery gallery;
  Viewer viewer;

  // The watch's thread sets these.
  bool done;
  Error error;
  _Atomic bool has_ended;
} Show;

static void *run_watch(void *argument) {
  Show *state = argument;
  state->done = watch(state->first, state->guard, &state->gallery, &state->error);
  state->has_ended = true;
  window_wake(state->gallery.window);
  return NULL;
}

static void on_event(void *context, WindowEvent event) {
  Show *state = context;
  lock_acquire(&state->gallery.lock);
  viewer_handle(&state->viewer, event);
  lock_release(&state->gallery.lock);
}

static bool refresh(Show *state, Error *error) {
  lock_acquire(&state->gallery.lock);
  const Scene scene = viewer_prepare(&state->viewer);
  const Line title = viewer_title(&state->viewer);
  lock_release(&state->gallery.lock);
  if (!window_draw(state->gallery.window, scene, error))
    return false;
  window_set_title(state->gallery.window, title.text);
  return true;
}

// The watch may need the main thread until it has ended, so events are taken until then.
static bool take_events(Show *state, Error *error) {
  Gallery *gallery = &state->gallery;
  bool good = true;
  while (!state->has_ended && !state->viewer.wants_to_close && (good = refresh(state, error)))
    window_wait(gallery->window);
  gallery->closed = true;
  window_hide(gallery->window);
  while (!state->has_ended)
    window_wait(gallery->window);
  return good;
}

static bool run_beside_window(Show *state, Error *error) {
  if (!state->first->settings.quiet)
    fprintf(stderr, "gpunoise: %s\n", viewer_keys);
  Thread thread;
  if (!thread_start_with_stack(&thread, run_watch, state, USUAL_STACK_BYTES, error))
    return false;
  const bool was_drawn = take_events(state, error);
  thread_join(thread);
  if (was_drawn && !state->done)
    *error = state->error;
  return was_drawn && state->done;
}

bool show(const Command *first, Guard *guard, Error *error) {
  Show state = {first, guard};
  GlWindow *window = window_open(on_event, &state, error);
  if (!window)
    return blame(error, "--show needs a display with OpenGL, and --watch -o FILE does not");
  state.gallery = (Gallery){NEW_LOCK, window, smaller(MOST_GALLERY_BYTES, memory_allowed("") / 4)};
  state.viewer = viewer_start(&state.gallery);
  const bool done = run_beside_window(&state, error);
  gallery_free(&state.gallery);
  // The engine may still have a context.
  if (!PROCESS_ENDS_AT_ONCE)
    window_close(window);
  return done;
}
