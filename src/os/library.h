// Shared libraries that are loaded only when a job needs them.
#pragma once

#include <stddef.h>

#include "base/error.h"

// A function or variable of a library, and the pointer that is to hold its address.
typedef struct {
  const char *name;
  void *pointer;
} Import;

// Sets all the pointers. Threads may import the same ones at once, and call them meanwhile. The
// library stays loaded until the process ends.
bool library_import(const char *file, const Import *imports, int count, Error *error);

// For library_import: copies the address, unless the pointer has it already.
void library_store(const Import *import, const void *address);
