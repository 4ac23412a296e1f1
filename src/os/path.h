// What a file name leads to. The functions that can fail set errno.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

enum { LONGEST_PATH = PATH_MAX }; // With its zero byte.

// Whether `path` is stdout under any name, and whether it is anything other than a plain file.
bool path_is_stdout(const char *path);
bool path_is_stream(const char *path);

bool path_is_absolute(const char *path);
bool path_exists(const char *path);
bool path_is_link(const char *path);

// It changes when the file is written to or replaced.
typedef struct {
  int64_t device, inode, size, changed_seconds, changed_nanoseconds;
} FileStamp;

// False for anything other than a plain file.
bool path_stamp(const char *path, FileStamp *stamp);

// The device that swallows what it is given.
#define NULL_DEVICE "/dev/null"
bool path_is_null(const char *path);

// The part of the path after its last folder.
const char *path_name(const char *path);

// Writes `name` as seen from the folder that holds `path`.
bool path_beside(char result[LONGEST_PATH], const char *path, const char *name);

// Follows symbolic links, even if the last one dangles. A link to an open descriptor has no file to
// replace, and leaves `target` empty.
bool path_follow_links(const char *path, char target[LONGEST_PATH]);

// One spelling for all the names of a file, whether it exists yet or not.
void path_identity(const char *path, char identity[LONGEST_PATH]);
