#include "os/library.h"

#include "os/windows/win32.h"

// The DLL is searched for beside the program and in System32, but never in the current folder.
bool library_import(const char *file, const Import *imports, int count, Error *error) {
  HMODULE library = LoadLibraryExA(file, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  if (!library) {
    fail_with_last_error();
    return fail(error, "cannot load %s: %s", file, system_message());
  }
  for (int i = 0; i < count; i++) {
    const FARPROC address = GetProcAddress(library, imports[i].name);
    if (!address)
      return fail(error, "%s has no %s", file, imports[i].name);
    library_store(&imports[i], &address);
  }
  return true;
}
