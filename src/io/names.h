// File names, with {seed}, {x}, {y} and {slice} in them. {seed:04} pads with zeros, and {{ and }}
// are braces.
#pragma once

#include "base/buffer.h"

enum { NAME_SEED, NAME_X, NAME_Y, NAME_SLICE, NAME_FIELDS };
enum { MOST_NAME_DIGITS = 20 }; // Of a padded number.

bool is_name_field(const char *name);

// Checks a pattern, and says which fields it has.
bool find_name_fields(const char *pattern, bool used[NAME_FIELDS], Error *error);

// Whether it is a pattern that an input may have: with {seed}, and no other field.
bool name_has_only_seed(const char *pattern);
bool expand_seed(const char *pattern, int64_t seed, Buffer *name, Error *error); // For such a name.

// Writes a pattern that stands for that very name. It is at most twice as long.
void escape_braces(char *pattern, const char *name);

// Replaces `name` with the filled-in pattern. `used`, if given, is as above.
bool expand_name(const char *pattern, const int64_t values[NAME_FIELDS], Buffer *name,
                 bool used[NAME_FIELDS], Error *error);
