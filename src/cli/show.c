// --show. GLFW needs the main thread, so the window runs there and the watch gets its own thread.
// The window therefore stays responsive during long jobs.
#include "cli/watch.h"
#include "os/process.h"
#include "os/signals.h"
#include "window/inspector.h"

#define MAX_MAILBOX_BYTES (2048 * MEGABYTE)

typedef struct {
  Watch *watch;
  Mailbox mailbox;
  Inspector inspector;
  LitView lit;

  // The watch's thread sets these.
  bool done;
  Error error;
  _Atomic bool has_ended;
} Show;

static void *run_watch(void *argument) {
  Show *state = argument;
  state->done = watch_run(state->watch, &state->error);
  console_close(state->watch->console); // The OpenGL context must be closed on this thread.
  state->has_ended = true;
  window_wake(state->mailbox.window);
  return NULL;
}

static void on_event(void *context, WindowEvent event) {
  Show *state = context;
  lock_acquire(&state->mailbox.lock);
  inspector_handle(&state->inspector, event);
  lock_release(&state->mailbox.lock);
}

static bool refresh(Show *state, Error *error) {
  lock_acquire(&state->mailbox.lock);
  const WindowView view = inspector_prepare(&state->inspector);
  const Line title = inspector_title(&state->inspector);
  lock_release(&state->mailbox.lock);
  if ((state->inspector.shows_lit && !lit_view_draw(&state->lit, state->inspector.camera, error)) ||
      !window_draw(state->mailbox.window, view, error))
    return false;
  window_set_title(state->mailbox.window, title.text);
  return true;
}

// The watch may need the main thread until it ends, so this continues after the window closes.
static bool handle_events(Show *state, Error *error) {
  Mailbox *mailbox = &state->mailbox;
  bool good = true;
  while (!state->has_ended && !state->inspector.wants_to_close && (good = refresh(state, error)))
    window_wait(mailbox->window);
  mailbox->closed = true;
  window_hide(mailbox->window);
  while (!state->has_ended)
    window_wait(mailbox->window);
  return good;
}

static bool run_beside_window(Show *state, Error *error) {
  if (!state->watch->quiet)
    tell_user("%s", inspector_keys);
  Thread thread;
  if (!thread_start_with_stack(&thread, run_watch, state, USUAL_STACK_BYTES, error))
    return false;
  const bool was_drawn = handle_events(state, error);
  thread_join(thread);
  if (was_drawn && !state->done)
    *error = state->error;
  return was_drawn && state->done;
}

bool show_run(Watch *watch, Error *error) {
  Show state = {watch};
  signals_catch_crashes();
  GlWindow *window = window_open(on_event, &state, error);
  if (!window)
    return blame(error, "--show needs a display (--watch with -o needs none)");
  state.mailbox = (Mailbox){NEW_LOCK, window, smaller(MAX_MAILBOX_BYTES, memory_allowed("") / 4)};
  state.lit.window = window;
  state.inspector = inspector_start(&state.mailbox, &state.lit);
  watch->console->mailbox = &state.mailbox;
  Context *context = watch->console->context;
  context->viewer = mailbox_viewer(&state.mailbox);
  engine_set_main_thread(context->engine, window_main_thread(window));
  const bool done = run_beside_window(&state, error);
  watch->console->mailbox = NULL;
  mailbox_free(&state.mailbox);
  lit_view_free(&state.lit);
  // If the process exits at once, the engine's OpenGL context is still open and may need GLFW.
  if (!PROCESS_ENDS_AT_ONCE)
    window_close(window);
  return done;
}
