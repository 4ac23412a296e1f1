// These have the sizes of the system's own types, whose header defines too many names to pass on.
#pragma once

#include <stdint.h>

typedef void *Thread;
typedef struct {
  void *state;
} Lock;
typedef struct {
  void *state;
} Condition;
// clang-format off
#define NEW_LOCK {0}
#define NEW_CONDITION {0}
// clang-format on

typedef intptr_t Descriptor;

enum { LONGEST_PATH = 4096 }; // With its zero byte.
enum { PATHS_HAVE_DRIVES = 1 };
#define PATH_SEPARATORS "/\\"
