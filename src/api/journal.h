// What --update remembers. Each folder of outputs has a journal, with a line for each job that has
// finished: three hashes in hexadecimal. Lines are only appended, and a later one replaces an
// earlier one. A line that is lost or damaged costs only work.
#pragma once

#include "base/arena.h"
#include "io/storage.h"

#define JOURNAL_NAME ".gpunoise-update"

enum { JOURNAL_BUCKETS = 1024 };

typedef struct {
  uint64_t name;     // Of the job's first output, within the folder.
  uint64_t stamps;   // Of the job's words, and of the names and stamps of its files.
  uint64_t contents; // Likewise, with the files' contents in place of their stamps.
} JournalEntry;

// The journals that have been read. A zeroed struct has none.
typedef struct {
  struct Journal *buckets[JOURNAL_BUCKETS];
  Arena arena;
} Journals;

// Sets `entry` to the latest for the job with that first output, or to NULL. A journal is read only
// once, and with `may_write` it may then be shortened. Fails only for lack of memory.
bool journal_find(Journals *journals, const char *output, bool may_write,
                  const JournalEntry **entry, Error *error);

bool journal_append(const char *output, uint64_t stamps, uint64_t contents, Error *error);
void journals_free(Journals *journals);
