#include "os/thread.h"

#include <errno.h>
#include <fenv.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <time.h>

// newlocale cannot fail here: glibc, musl and macOS return the "C" locale without allocating.
static void *thread_main(void *argument) {
  const Thread *thread = argument;
  const locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  uselocale(c_locale);
  fesetenv(FE_DFL_ENV);
  thread->function(thread->argument);
  uselocale(LC_GLOBAL_LOCALE);
  freelocale(c_locale);
  return NULL;
}

// A new thread inherits its creator's signal mask. The signals that report a crash stay unblocked.
static int create_without_signals(Thread *thread, const pthread_attr_t *attributes) {
  const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP, SIGSYS};
  sigset_t blocked, before;
  sigfillset(&blocked);
  for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
    sigdelset(&blocked, crashes[i]);
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  const int cause = pthread_create(&thread->handle, attributes, thread_main, thread);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return cause;
}

bool thread_start_with_stack(Thread *thread, void *(*function)(void *), void *argument,
                             size_t stack_bytes, Error *error) {
  *thread = (Thread){function, argument};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  if (stack_bytes != DEFAULT_STACK)
    pthread_attr_setstacksize(&attributes, stack_bytes);
  const int cause = create_without_signals(thread, &attributes);
  pthread_attr_destroy(&attributes);
  if (cause == EAGAIN)
    return fail(error, "cannot start a thread: out of threads, or of memory for its stack");
  if (cause != 0)
    return fail(error, "cannot start a thread: %s", strerror(cause));
  return true;
}

void thread_join(Thread thread) {
  pthread_join(thread.handle, NULL);
}

void lock_acquire(Lock *lock) {
  pthread_mutex_lock(lock);
}

void lock_release(Lock *lock) {
  pthread_mutex_unlock(lock);
}

void condition_wait(Condition *condition, Lock *lock) {
  pthread_cond_wait(condition, lock);
}

bool condition_wait_ms(Condition *condition, Lock *lock, int ms) {
  struct timespec end;
  clock_gettime(CLOCK_REALTIME, &end);
  const long nanoseconds = end.tv_nsec + ms % 1000 * 1000000L;
  end = (struct timespec){end.tv_sec + ms / 1000 + nanoseconds / 1000000000,
                          nanoseconds % 1000000000};
  return pthread_cond_timedwait(condition, lock, &end) == 0;
}

void condition_wake_one(Condition *condition) {
  pthread_cond_signal(condition);
}

void condition_wake_all(Condition *condition) {
  pthread_cond_broadcast(condition);
}
