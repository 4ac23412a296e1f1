#include "os/process.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

#include "os/windows/win32.h"

// Stops the C runtime from expanding a formula's * or ? as a pattern of file names.
int _dowildcard = 0; // NOLINT(bugprone-reserved-identifier): the runtime defines this name.

static UINT console_code_page; // Restored at exit, since the console outlives the process.

// Output files use handles rather than descriptors, so a closed standard stream needs no
// substitute.
bool process_begin(Error *error) {
  (void)error;
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  // If the console is already UTF-8, another gpunoise may have set it, and will restore it.
  if ((stream_is_terminal(stdout) || stream_is_terminal(stderr)) &&
      GetConsoleOutputCP() != CP_UTF8) {
    console_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
  }
  return true;
}

bool process_had_stdout(void) {
  return GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) != FILE_TYPE_UNKNOWN;
}

unsigned process_number(void) {
  return GetCurrentProcessId();
}

bool process_has_address_limit(void) {
  return false;
}

// The executable's header sets a large enough stack; see system.cmake.
bool process_call_with_stack(void *(*function)(void *), void *argument, Error *error) {
  (void)error;
  function(argument);
  return true;
}

// _isatty would also be true for NUL.
bool stream_is_terminal(FILE *stream) {
  DWORD mode = 0;
  return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode);
}

int process_end(int status) {
  if (console_code_page)
    SetConsoleOutputCP(console_code_page);
  TerminateProcess(GetCurrentProcess(), (UINT)status);
  return status;
}

void environment_set_default(const char *name, const char *value) {
  if (!getenv(name))
    _putenv_s(name, value);
}
