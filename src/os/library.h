// Shared libraries that are loaded only when a job needs them.
#pragma once

#include <stddef.h>

#include "base/error.h"

// A function or variable of a library, and the pointer that is to hold its address.
typedef struct {
  const char *name;
  void *pointer;
} Import;

// Sets all the pointers. The library stays loaded until the process ends.
bool library_import(const char *file, const Import *imports, int count, Error *error);
