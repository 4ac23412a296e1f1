// File name patterns, with the placeholders {seed}, {x}, {y} and {slice}. {seed:04} pads with
// zeros, and {{ and }} are literal braces.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

enum { NAME_SEED, NAME_X, NAME_Y, NAME_SLICE, NAME_FIELDS };
enum { MOST_NAME_DIGITS = 20 }; // The widest padding of a number.

bool is_name_field(const char *name);

// Validates a pattern, and sets `used` for each placeholder in it.
bool find_name_fields(const char *pattern, bool used[NAME_FIELDS], Error *error);

// An input's name is a pattern only if it has {seed} or {slice}, and no other placeholder.
bool name_has_only(const char *pattern, int field);

// Expands a pattern with this seed, and with 0 for any other placeholder.
bool expand_seed(const char *pattern, int64_t seed, Buffer *name, Error *error);

// {map} is filled in before the other placeholders, while a job is planned. fill_map_name returns a
// pattern without it, or NULL when out of memory.
bool name_has_map(const char *pattern);
const char *fill_map_name(Arena *arena, const char *pattern, const char *map);

// Writes a pattern that expands to exactly `name`. The pattern is at most twice as long.
void escape_braces(char *pattern, const char *name);

// Replaces the content of `name` with the expanded pattern. `used` may be NULL.
bool expand_name(const char *pattern, const int64_t values[NAME_FIELDS], Buffer *name,
                 bool used[NAME_FIELDS], Error *error);

// Returns the expanded pattern in the arena, or NULL on failure.
const char *expand_name_in(Arena *arena, const char *pattern, const int64_t values[NAME_FIELDS],
                           Error *error);
