// One thread waits for the fatal signals, so the clean-up is ordinary code, and it runs at once
// even while other threads are inside a driver or blocked on a pipe.
#include "os/guard.h"

#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "base/rect.h"
#include "os/process.h"

// Ignored by default, so borrowing it to end the watcher takes nothing from anyone.
enum { STOP_SIGNAL = SIGURG };

// A signal handler has no other way to be told, or to tell.
static bool is_started;
static atomic_int crash; // Its signal.

static _Noreturn void report_crash(void) {
  dprintf(STDERR_FILENO,
          "gpunoise: crashed (%s) while using OpenGL, whose driver may have run out of memory or "
          "threads; --backend cpu needs no driver\n",
          strsignal(crash));
  _exit(STATUS_FAILED);
}

static void *watch(void *argument) {
  Guard *guard = argument;
  for (;;) {
    int number = 0;
    sigwait(&guard->signals, &number);
    lock_acquire(&guard->lock);
    if (number != STOP_SIGNAL || crash) {
      guard->dying = true;
      while (guard->inside > 0)
        condition_wait(&guard->left, &guard->lock);
      for (const Temporary *temporary = guard->temporaries; temporary; temporary = temporary->next)
        unlink(temporary->path);
      if (crash)
        report_crash();
      // Dying of the signal itself tells a shell or Make to stop too.
      signal(number, SIG_DFL);
      pthread_sigmask(SIG_UNBLOCK, &guard->signals, NULL);
      raise(number);
    }
    const bool watching = guard->watching;
    lock_release(&guard->lock);
    if (!watching)
      return NULL;
  }
}

bool guard_start(Guard *guard, Error *error) {
  *guard = (Guard){.lock = NEW_LOCK, .left = NEW_CONDITION, .watching = true};
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);

  sigemptyset(&guard->signals);
  sigaddset(&guard->signals, STOP_SIGNAL);
  const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU};
  for (int i = 0; i < COUNT(fatal); i++) {
    struct sigaction action;
    // A signal that nohup or the shell set to be ignored stays ignored.
    if (sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaddset(&guard->signals, fatal[i]);
  }
  pthread_sigmask(SIG_BLOCK, &guard->signals, NULL);
  is_started = thread_start(&guard->watcher, watch, guard, error);
  if (!is_started)
    guard->watching = false;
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

void guard_catch_crashes(void) {
  if (!is_started || !PROCESS_ENDS_AT_ONCE) // A sanitizer has more to say about a crash.
    return;
  static char stack[1 << 16]; // For when a shader compiler has used up this thread's.
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE};
  for (int i = 0; i < COUNT(crashes); i++)
    sigaction(crashes[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK},
              NULL);
}

unsigned guard_enter(Guard *guard) {
  lock_acquire(&guard->lock);
  while (guard->dying)
    condition_wait(&guard->left, &guard->lock);
  guard->inside++;
  const unsigned number = guard->names++;
  lock_release(&guard->lock);
  return number;
}

void guard_leave(Guard *guard) {
  lock_acquire(&guard->lock);
  guard->inside--;
  condition_wake_all(&guard->left);
  lock_release(&guard->lock);
}

void guard_add(Guard *guard, Temporary *temporary) {
  lock_acquire(&guard->lock);
  temporary->next = guard->temporaries;
  temporary->link = &guard->temporaries;
  if (temporary->next)
    temporary->next->link = &temporary->next;
  guard->temporaries = temporary;
  lock_release(&guard->lock);
}

void guard_drop(Guard *guard, const Temporary *temporary) {
  lock_acquire(&guard->lock);
  *temporary->link = temporary->next;
  if (temporary->next)
    temporary->next->link = temporary->link;
  lock_release(&guard->lock);
}

void guard_stop(Guard *guard) {
  if (guard->watching) {
    lock_acquire(&guard->lock);
    guard->watching = false;
    pthread_kill(guard->watcher, STOP_SIGNAL);
    lock_release(&guard->lock);
    thread_join(guard->watcher);
  }
  pthread_sigmask(SIG_UNBLOCK, &guard->signals, NULL);
}
