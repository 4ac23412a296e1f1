// What the files for Windows share. All their text is UTF-8, and is converted for each call.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <stdbool.h>
#include <windows.h>

#include "os/system.h"

// No handle of ours keeps another program from saving over a file, or us from removing it.
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

enum { IN_USE = -ERROR_SHARING_VIOLATION }; // For errno.

// Sets errno from the last call's error, and is false.
bool keep_last_error(void);

typedef struct {
  wchar_t text[LONGEST_PATH + 8];
} WidePath;

// Absolute, and of the form that has no limit of 260 characters. It is empty, and so names no file,
// if the path is too long.
WidePath wide_path(const char *path);

// As CreateFile. It sets errno, which tells a folder from a file that is denied.
HANDLE open_handle(const char *path, DWORD access, DWORD disposition);

// Windows 10 keeps a process within one group of at most 64 processors, unless its threads ask for
// other groups. Each call moves a thread to the group of the next processor in turn.
void assign_processor_group(HANDLE thread);
