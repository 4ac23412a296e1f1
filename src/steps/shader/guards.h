// Follows a shader's directives just far enough to know the macros that are surely defined, and so
// the lines that an include guard surely leaves out. The driver decides all the rest.
#pragma once

#include "base/buffer.h"

enum { MACRO_BUCKETS = 1024 };

// A zeroed one is at the start of a shader.
typedef struct {
  Buffer macros;              // In the order of their definitions.
  Buffer branches;            // Those that are open, from the outermost.
  int buckets[MACRO_BUCKETS]; // The newest macro of each, counted from 1.
  int left_out;               // How many of the open branches lie in one that is left out, with it.
} Guards;

// Takes each line in turn, and says whether the compiler needs it. `directive` is what follows its
// #, or NULL if it has none. False when out of memory.
bool guards_follow(Guards *guards, const char *directive, bool *is_needed, Error *error);

// How many macros are surely defined.
int guards_count(const Guards *guards);

void guards_free(Guards *guards);
