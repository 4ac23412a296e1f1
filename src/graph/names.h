// Output names, with {seed}, {x}, {y} and {slice} in them. {seed:04} pads with zeros, and {{ and }}
// are braces.
#pragma once

#include "base/buffer.h"

enum { NAME_SEED, NAME_X, NAME_Y, NAME_SLICE, NAME_FIELDS };

// Replaces `name` with the filled-in pattern. `used`, if given, says which fields it has.
bool expand_name(const char *pattern, const int64_t values[NAME_FIELDS], Buffer *name,
                 bool used[NAME_FIELDS], Error *error);
