// Programs, ours and users' alike. The context keeps those that were used last, by a hash of what
// their source was made from.
#pragma once

#include "base/text.h"
#include "device/gl/gl.h"

typedef struct Program Program;

typedef struct {
  const char *vertex, *fragment; // Or else NULL, and
  const char *compute;
} ProgramSource;

// The first error of a compiler or linker.
typedef struct {
  bool in_vertex;
  int line;           // Of the source, from 1; 0 when the log does not say.
  char message[1500]; // It may have several lines.
} Diagnosis;

// NULL when there is none with that key. The context owns the program, which lasts until a few
// hundred others have been used.
Program *gl_find_program(Gl *gl, uint64_t key);

// Compiles and keeps one. On failure it is NULL, and the diagnosis says why.
Program *gl_build_program(Gl *gl, uint64_t key, ProgramSource source, Diagnosis *diagnosis);
