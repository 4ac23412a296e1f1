// Escapes file names for a Make rule. Ninja and CMake read such rules too, but know fewer escapes.
#pragma once

#include "base/buffer.h"

typedef enum { READ_BY_ALL, READ_BY_MAKE, READ_BY_NONE } NameReaders;

// Which build tools would read the name correctly, once make_name_add has escaped it.
NameReaders make_name_readers(const char *name);

// Whether a name that is READ_BY_NONE can still be the only target of a rule, with a space before
// the colon. Make then reads the name as it would in the user's own Makefile.
bool make_name_may_stand_alone(const char *name);

void make_name_add(Text *rule, const char *name, bool is_target);
