// The unfinished files that have a name on disk, so that they can be removed if a signal ends the
// process. There is one list, since a signal is the whole process's.
#pragma once

typedef struct Temporary {
  struct Temporary *next, **link; // `link` is what points at this one.
  char *path;
} Temporary;

// Create, rename, remove, add and drop temporaries only between these two calls. Any number of
// threads may be there at once, and temporaries_remove_all waits for them. The first returns a
// number that it has never returned before.
unsigned temporaries_begin_change(void);
void temporaries_end_change(void);

void temporaries_add(Temporary *temporary);
void temporaries_drop(const Temporary *temporary);

// For the end of the process. No change can begin afterwards.
void temporaries_remove_all(void);
