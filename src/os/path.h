// Parses and resolves paths. The functions that can fail set errno.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "os/system.h"

// A stream is stdout under any of its names, or anything that exists and is not a regular file.
bool path_is_stdout(const char *path);
bool path_is_stream(const char *path);

bool path_is_absolute(const char *path);
bool path_exists(const char *path);
bool path_is_folder(const char *path);

// Calls `visit` with the name of each entry of the folder, in no particular order.
typedef enum { ENTRY_FILE, ENTRY_FOLDER, ENTRY_OTHER } EntryKind; // A link is of the last kind.
typedef void FolderVisitor(void *context, const char *name, EntryKind kind);
bool path_list_folder(const char *folder, FolderVisitor *visit, void *context);

// The length of a leading drive such as C: on Windows; otherwise 0.
int path_drive_length(const char *path);

// Returns why the path is not a valid file name on this system, or NULL if it is valid.
const char *path_fault(const char *path);

// Whether the file may have another name in its folder: through a link, or in another letter case.
bool path_name_may_be_alias(const char *path);

// Replaces each separator with /, which every system and build tool accepts.
void path_use_slashes(char *path);

// A file's stamp changes when the file is written to or replaced.
typedef struct {
  int64_t size;
  int64_t marks[4]; // Timestamps, and the device and inode numbers where the system has them.
} FileStamp;

// Fails for anything other than a regular file.
bool path_stamp(const char *path, FileStamp *stamp);

// This also changes after a write that keeps the size and restores the date. On Windows it has to
// open the file, so it is not for polling.
bool path_strict_stamp(const char *path, FileStamp *stamp);

// The device that discards all output. gpunoise accepts this name on every system.
#define NULL_DEVICE "/dev/null"
bool path_is_null(const char *path);

bool path_is_stdin(const char *path);
const char *path_as_input(const char *path); // For messages: the path, or "stdin" for "-".

// The part of the path after its last folder.
const char *path_name(const char *path);

// The last dot of the path's name, or else the end of the path.
const char *path_extension(const char *path);

// Resolves `name` relative to the folder that contains `path`.
bool path_beside(char result[LONGEST_PATH], const char *path, const char *name);

// Follows symbolic links. Except on Windows, the last link may point to a missing file. `target` is
// empty for a link to an open descriptor, such as /dev/fd/3, which cannot be replaced.
bool path_follow_links(const char *path, char target[LONGEST_PATH]);

// Writes a canonical path, which is equal for all names of a file. The file need not exist.
void path_identity(const char *path, char identity[LONGEST_PATH]);
