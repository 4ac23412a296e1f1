// What a file name leads to. The functions that can fail set errno.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "os/system.h"

// Whether `path` is stdout under any name, and whether it is anything other than a plain file.
bool path_is_stdout(const char *path);
bool path_is_stream(const char *path);

bool path_is_absolute(const char *path);
bool path_exists(const char *path);

// Of the C: that a path may start with on Windows; else 0.
int path_drive_length(const char *path);

// Why this system can have no file of that name, or NULL.
const char *path_fault(const char *path);

// Whether its last part may be one of several spellings: a link, or a name in another case.
bool path_name_may_be_alias(const char *path);

// Puts / for each of the system's separators, which every system and build tool reads.
void path_use_slashes(char *path);

// It changes when the file is written to or replaced.
typedef struct {
  int64_t size;
  int64_t marks[4]; // Its times, and which file it is.
} FileStamp;

// False for anything other than a plain file.
bool path_stamp(const char *path, FileStamp *stamp);

// The device that swallows what it is given. It has this name on every system.
#define NULL_DEVICE "/dev/null"
bool path_is_null(const char *path);

bool path_is_stdin(const char *path);
const char *path_as_input(const char *path); // For a message.

// The part of the path after its last folder.
const char *path_name(const char *path);

// Writes `name` as seen from the folder that holds `path`.
bool path_beside(char result[LONGEST_PATH], const char *path, const char *name);

// Follows symbolic links, and except on Windows even a last one that dangles. A link to an open
// descriptor has no file to replace, and leaves `target` empty.
bool path_follow_links(const char *path, char target[LONGEST_PATH]);

// One spelling for all the names of a file, whether it exists yet or not.
void path_identity(const char *path, char identity[LONGEST_PATH]);
