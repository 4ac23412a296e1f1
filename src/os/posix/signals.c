// One thread waits for the fatal signals, so the clean-up is ordinary code, and it runs at once
// even while other threads are inside a driver or blocked on a pipe.
#include "os/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/rect.h"
#include "os/process.h"
#include "os/temporaries.h"
#include "os/thread.h"

// Ignored by default, so borrowing it to end the watcher takes nothing from anyone.
enum { STOP_SIGNAL = SIGURG };

// Signals belong to the whole process, and a handler has no other way to be told, or to tell.
static sigset_t signals;
static void (*on_end)(void);
static Thread watcher;
static bool is_started;
static atomic_bool is_stopping;
static atomic_int crash; // Its signal.

static void *watch(void *unused) {
  (void)unused;
  int number = STOP_SIGNAL;
  while (number == STOP_SIGNAL && !crash) {
    sigwait(&signals, &number);
    if (number == STOP_SIGNAL && is_stopping)
      return NULL;
  }
  temporaries_remove_all();
  on_end();
  if (crash) {
    dprintf(STDERR_FILENO, CRASH_MESSAGE, strsignal(crash));
    _exit(STATUS_FAILED);
  }
  // Dying of the signal itself tells a shell or Make to stop too.
  signal(number, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
  raise(number);
  return NULL;
}

bool signals_start(void (*before_end)(void), Error *error) {
  on_end = before_end;
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);

  sigemptyset(&signals);
  sigaddset(&signals, STOP_SIGNAL);
  const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU};
  for (int i = 0; i < COUNT(fatal); i++) {
    struct sigaction action;
    // A signal that nohup or the shell set to be ignored stays ignored.
    if (sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaddset(&signals, fatal[i]);
  }
  pthread_sigmask(SIG_BLOCK, &signals, NULL);
  is_started = thread_start(&watcher, watch, NULL, error);
  return is_started;
}

// The watcher ends the process, unless this thread crashed where the watcher must wait for it.
static void on_crash(int number) {
  enum { PATIENCE_SECONDS = 10 };
  crash = number;
  kill(getpid(), STOP_SIGNAL);
  sleep(PATIENCE_SECONDS);
  _exit(STATUS_FAILED);
}

void signals_catch_crashes(void) {
  if (!PROCESS_ENDS_AT_ONCE) // A sanitizer has more to say about a crash.
    return;
  static char stack[1 << 16]; // For when a shader compiler has used up this thread's.
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE};
  for (int i = 0; i < COUNT(crashes); i++)
    sigaction(crashes[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK},
              NULL);
}

void signals_stop(void) {
  if (is_started) {
    is_stopping = true;
    pthread_kill(watcher, STOP_SIGNAL);
    thread_join(watcher);
  }
  pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}
