// Wine's drive Z: is Linux's root, and is the current one, so a path from the root means the same.
#include "host.h"

#include <direct.h>
#include <stdio.h>
#include <string.h>

#include "os/path.h"
#include "os/windows/win32.h"

const bool host_is_windows = true;

bool host_make_temporary_folder(char *name) {
  snprintf(name + strlen(name) - 6, 7, "%06lx", GetCurrentProcessId() & 0xFFFFFF);
  return _mkdir(name) == 0;
}

int host_run(const char *line) {
  char folder[LONGEST_PATH];
  if (!_getcwd(folder, sizeof folder))
    return -1;
  path_use_slashes(folder);
  const char *arguments[] = {
      "/bin/sh", "-c", "cd \"$0\" && eval \"$1\"", folder + path_drive_length(folder), line, NULL};
  LONG(WINAPI * spawn)(const char **arguments, int wait);
  const FARPROC found = GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
  memcpy(&spawn, &found, sizeof found);
  return spawn ? spawn(arguments, true) : -1;
}
