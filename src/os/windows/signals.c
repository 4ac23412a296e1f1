// Windows runs a Ctrl-C handler on its own thread, so the clean-up is ordinary code.
#include "os/signals.h"

#include "os/process.h"
#include "os/temporaries.h"
#include "os/windows/win32.h"

static void (*on_end)(void); // Global, because a handler takes no context.

// Also handles Ctrl-Break and closing the console. The exit status tells a build tool to stop.
static BOOL WINAPI on_interrupt(DWORD event) {
  (void)event;
  temporaries_remove_all();
  on_end();
  process_end((int)STATUS_CONTROL_C_EXIT);
  return TRUE;
}

bool signals_start(void (*before_end)(void), Error *error) {
  on_end = before_end;
  if (SetConsoleCtrlHandler(on_interrupt, TRUE))
    return true;
  fail_with_last_error();
  return fail(error, "cannot handle Ctrl-C: %s", system_message());
}

static DWORD WINAPI report_crash(void *argument) {
  const EXCEPTION_RECORD *exception = argument;
  char cause[32];
  temporaries_remove_all();
  on_end();
  snprintf(cause, sizeof cause, "exception 0x%08lX", exception->ExceptionCode);
  fprintf(stderr, CRASH_MESSAGE, cause);
  fflush(stderr);
  return 0;
}

// Cleans up on a new thread, since this one may have no stack left. The timeout covers a crash in a
// place where the clean-up has to wait for this thread.
static LONG WINAPI on_crash(EXCEPTION_POINTERS *crash) {
  enum { TIMEOUT_MS = 10000 };
  WaitForSingleObject(CreateThread(NULL, 0, report_crash, crash->ExceptionRecord, 0, NULL),
                      TIMEOUT_MS);
  return process_end(STATUS_FAILED);
}

void signals_catch_crashes(void) {
  SetUnhandledExceptionFilter(on_crash);
}

void signals_stop(void) {
  SetConsoleCtrlHandler(on_interrupt, FALSE);
}
