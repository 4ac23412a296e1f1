// The system calls a handler of Ctrl-C on a thread of its own, so the clean-up is ordinary code.
#include "os/signals.h"

#include "os/process.h"
#include "os/temporaries.h"
#include "os/windows/win32.h"

static void (*on_end)(void); // A handler has no other way to be told.

// Ctrl-Break and a closed console come here too. The status tells a build tool to stop.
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
  keep_last_error();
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

// The thread that crashed may have no stack left, or be one that the clean-up waits for.
static LONG WINAPI on_crash(EXCEPTION_POINTERS *crash) {
  enum { PATIENCE_MS = 10000 };
  WaitForSingleObject(CreateThread(NULL, 0, report_crash, crash->ExceptionRecord, 0, NULL),
                      PATIENCE_MS);
  return process_end(STATUS_FAILED);
}

void signals_catch_crashes(void) {
  SetUnhandledExceptionFilter(on_crash);
}

void signals_stop(void) {
  SetConsoleCtrlHandler(on_interrupt, FALSE);
}
