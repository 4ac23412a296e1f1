// Tracks just enough of the preprocessor to know which macros are certainly defined, and so which
// lines an include guard certainly excludes. The driver does the rest of the preprocessing.
#pragma once

#include "base/buffer.h"

enum { MACRO_BUCKETS = 1024 };

// A zeroed Guards is the state at the start of a shader.
typedef struct {
  Buffer macros;              // In the order of their definitions.
  Buffer branches;            // The open branches, outermost first.
  int buckets[MACRO_BUCKETS]; // Each hash bucket's newest macro, counted from 1.
  int excluded_depth;         // The depth within an excluded branch; 0 outside any.
} Guards;

// Call this for each line in order. It sets `*is_needed` if the compiler needs the line.
// `directive` is the text after the line's #, or NULL if there is none. Returns false when out of
// memory.
bool guards_follow(Guards *guards, const char *directive, bool *is_needed, Error *error);

// How many macros are certainly defined.
int guards_count(const Guards *guards);

void guards_free(Guards *guards);
