// Stand-ins of the same size as HANDLE, SRWLOCK and CONDITION_VARIABLE. They spare other files from
// including <windows.h>, whose macros clash with our names.
#pragma once

#include <stdint.h>

typedef void *ThreadHandle;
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

enum { LONGEST_PATH = 4096 }; // Including the terminating zero.
enum { PATHS_HAVE_DRIVES = 1 };
#define PATH_SEPARATORS "/\\"
#define FOLDER_LIST_SEPARATOR ";" // As in PATH.
