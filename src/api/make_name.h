// File names in a Make rule. Ninja and CMake read such rules too, and know fewer of the escapes.
#pragma once

#include "base/buffer.h"

typedef enum { READ_BY_ALL, READ_BY_MAKE, READ_BY_NONE } NameReaders;

// Who would find the file, from what make_name_add writes.
NameReaders make_name_readers(const char *name);

// Whether it may be the only target of a rule, with a space before the colon, even if nobody reads
// it among other names. Make then takes it as it would from the user's own Makefile.
bool make_name_may_stand_alone(const char *name);

void make_name_add(Text *rule, const char *name, bool is_target);
