// Helpers for the Windows code. Strings are UTF-8, and are converted to UTF-16 for each call.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <stdbool.h>
#include <windows.h>

#include "os/system.h"

// With this sharing mode, a file that gpunoise has open can still be replaced or removed.
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

enum { IN_USE = -ERROR_SHARING_VIOLATION }; // An errno value.

// Sets errno from GetLastError, and returns false.
bool fail_with_last_error(void);

typedef struct {
  wchar_t text[LONGEST_PATH + 8];
} WidePath;

// Returns the absolute path with the \\?\ prefix, which lifts the limit of 260 characters. The
// result is empty, and so names no file, if the path exceeds LONGEST_PATH.
WidePath wide_path(const char *path);

// Calls CreateFile. On failure it sets errno, to EISDIR for a folder.
HANDLE open_handle(const char *path, DWORD access, DWORD disposition);

// Windows 10 keeps a process within one group of at most 64 processors, unless its threads ask for
// other groups. Each call moves a thread to the group of the next processor in turn.
void assign_processor_group(HANDLE thread);
