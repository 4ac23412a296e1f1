// Finds the files that match a pattern.
//
//   *       any part of a name       [a-z]    one of these characters; [!a-z] is any other
//   ?       one character            {a,b}    either text
//   **      any folders, or none
//
// Letter case does not matter in a name that has a wildcard. No wildcard matches a leading dot, and
// ** follows no link. A leading part of the pattern that exists as it is has no wildcards.
#pragma once

#include "base/arena.h"
#include "io/storage.h"

typedef struct {
  const char *path;
  const char *beneath; // The end of the path, after the pattern's fixed folders.
} Match;

typedef struct {
  Buffer matches;
  Buffer folders; // Of const char *: those that have been listed.
} Found;

// Appends the matches, in no particular order, and perhaps some twice. Their text is in the arena.
// Fails if nothing matches, or if there would be more than `most` matches.
bool glob_files(const Storage *storage, const char *pattern, size_t most, Arena *arena,
                Found *found, Error *error);
