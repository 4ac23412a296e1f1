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

// This signal wakes the watcher thread. It is ignored by default, so nothing else relies on it.
enum { STOP_SIGNAL = SIGURG };

// These are global because a signal handler takes no context.
static sigset_t signals;
static void (*on_end)(void);
static Thread watcher;
static bool is_started;
static atomic_bool is_stopping;
static atomic_int crash_signal; // The signal that a crash raised, or 0.

static void *watch(void *unused) {
  (void)unused;
  int number = STOP_SIGNAL;
  while (number == STOP_SIGNAL && !crash_signal) {
    sigwait(&signals, &number);
    if (number == STOP_SIGNAL && is_stopping)
      return NULL;
  }
  temporaries_remove_all();
  on_end();
  if (crash_signal) {
    dprintf(STDERR_FILENO, CRASH_MESSAGE, strsignal(crash_signal));
    _exit(STATUS_FAILED);
  }
  // Dying from the original signal tells a shell or Make to stop too.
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

// Wakes the watcher, which cleans up and exits. The timeout covers a crash in a place where the
// watcher has to wait for this thread.
static void on_crash(int number) {
  enum { TIMEOUT_SECONDS = 10 };
  crash_signal = number;
  kill(getpid(), STOP_SIGNAL);
  sleep(TIMEOUT_SECONDS);
  _exit(STATUS_FAILED);
}

void signals_catch_crashes(void) {
  if (!PROCESS_ENDS_AT_ONCE) // A sanitizer gives a better report of a crash.
    return;
  static char stack[1 << 16]; // A shader compiler may have overflowed the normal stack.
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE};
  for (int i = 0; i < COUNT(crashes); i++)
    sigaction(crashes[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK},
              NULL);
}

void signals_stop(void) {
  if (is_started) {
    is_stopping = true;
    pthread_kill(watcher.handle, STOP_SIGNAL);
    thread_join(watcher);
  }
  pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}
