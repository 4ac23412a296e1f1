// --watch: runs a command again whenever a file that it read has changed.
#pragma once

#include "cli/command.h"
#include "cli/gallery.h"

// `first` is the command as it was first parsed, well or not. This returns when the gallery is
// closed, when no file is left to watch and there is no gallery, or with a fault that no save could
// mend. The gallery may be NULL.
bool watch(const Command *first, Guard *guard, Gallery *gallery, Error *error);
