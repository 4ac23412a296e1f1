// Shared libraries that are loaded only when a job needs them.
#pragma once

#include "base/error.h"

// A function or variable of a library, and the pointer that is to hold its address.
typedef struct {
  const char *name;
  void *pointer;
  void (*linked)(void); // See LINKABLE.
} Import;

// WebAssembly cannot load a library, so that build links the functions that are imported like this.
#ifdef __EMSCRIPTEN__
#define LINKABLE(function, pointer)                                                                \
  { #function, pointer, (void (*)(void))(function) }
#else
#define LINKABLE(function, pointer)                                                                \
  { #function, pointer }
#endif

// Loads the library and sets every import's pointer. Several threads may import the same names
// while others call them. The library stays loaded until the process ends.
bool library_import(const char *file, const Import *imports, int count, Error *error);

// Part of library_import. It skips a pointer that is already set, which other threads may be
// reading.
void library_store(const Import *import, const void *address);
