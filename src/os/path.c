#include "os/path.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

bool path_is_stdin(const char *path) {
  return strcmp(path, "-") == 0;
}

const char *path_as_input(const char *path) {
  return path_is_stdin(path) ? "stdin" : path;
}

bool path_is_stdout(const char *path) {
  return !strcmp(path, "-") || !strcmp(path, "/dev/stdout") || !strcmp(path, "/dev/fd/1") ||
         !strcmp(path, "/proc/self/fd/1");
}

static bool is_separator(char character) {
  return character && strchr(PATH_SEPARATORS, character);
}

int path_drive_length(const char *path) {
  if (!PATHS_HAVE_DRIVES)
    return 0;
  const int prefix = strncmp(path, "\\\\?\\", 4) == 0 ? 4 : 0;
  return isalpha((unsigned char)path[prefix]) && path[prefix + 1] == ':' ? prefix + 2 : 0;
}

bool path_is_absolute(const char *path) {
  return is_separator(path[0]) || path_drive_length(path) > 0;
}

const char *path_name(const char *path) {
  const char *start = path + path_drive_length(path), *name = path + strlen(path);
  while (name > start && !is_separator(name[-1]))
    name--;
  return name;
}

const char *path_extension(const char *path) {
  const char *dot = strrchr(path_name(path), '.');
  return dot ? dot : path + strlen(path);
}

bool path_beside(char result[LONGEST_PATH], const char *path, const char *name) {
  const int folder = path_is_absolute(name) ? 0 : (int)(path_name(path) - path);
  const bool fits = snprintf(result, LONGEST_PATH, "%.*s%s", folder, path, name) < LONGEST_PATH;
  errno = ENAMETOOLONG;
  return fits;
}

void path_use_slashes(char *path) {
  for (; *path; path++)
    if (is_separator(*path))
      *path = '/';
}
