// A list of the temporary files on disk, which are removed if a signal ends the process. The list
// is global, because a signal affects the whole process.
#pragma once

typedef struct Temporary {
  struct Temporary *next, **link; // `link` is the pointer that points at this entry.
  char *path;
} Temporary;

// Bracket every change to a temporary file or to the list with these two calls. Several threads may
// make changes at once, and temporaries_remove_all waits for them. The first call returns a new
// serial number, for use in a file name.
unsigned temporaries_begin_change(void);
void temporaries_end_change(void);

void temporaries_add(Temporary *temporary);
void temporaries_drop(const Temporary *temporary);

// Call this when the process is about to end. Any later temporaries_begin_change blocks for ever.
void temporaries_remove_all(void);
