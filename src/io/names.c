#include "io/names.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/scan.h"

static const char *const fields[NAME_FIELDS] = {"seed", "x", "y", "slice"};

bool is_name_field(const char *name) {
  for (int i = 0; i < NAME_FIELDS; i++)
    if (strcmp(name, fields[i]) == 0)
      return true;
  return false;
}

// Parses the rest of a placeholder, after its opening brace.
static bool read_field(const char **text, int *field, int64_t *digits) {
  const size_t length = strcspn(*text, ":}");
  for (*field = 0; *field < NAME_FIELDS; ++*field)
    if (strlen(fields[*field]) == length && strncmp(*text, fields[*field], length) == 0) {
      *text += length;
      return (!read_mark(text, ':') || read_integer(text, 0, MOST_NAME_DIGITS, digits)) &&
             read_mark(text, '}');
    }
  return false;
}

bool expand_name(const char *pattern, const int64_t values[NAME_FIELDS], Buffer *name,
                 bool used[NAME_FIELDS], Error *error) {
  name->size = 0;
  while (*pattern) {
    char piece[MOST_NAME_DIGITS + 1] = {*pattern++};
    if (piece[0] == '}') {
      read_mark(&pattern, '}');
    } else if (piece[0] == '{' && !read_mark(&pattern, '{')) {
      int field = 0;
      int64_t digits = 0;
      if (!read_field(&pattern, &field, &digits))
        return refuse(
            error,
            "braces must hold seed, x, y, slice or map, as in {seed} or {seed:04}, or the name "
            "of a --sweep, or of a --param of the same recipe; write {{ for a brace");
      snprintf(piece, sizeof piece, "%0*" PRId64, (int)digits, values[field]);
      if (used)
        used[field] = true;
    }
    if (!buffer_append(name, piece, strlen(piece), error))
      return false;
  }
  return true;
}

const char *expand_name_in(Arena *arena, const char *pattern, const int64_t values[NAME_FIELDS],
                           Error *error) {
  Buffer name = {0};
  const bool good = expand_name(pattern, values, &name, NULL, error);
  const char *copy = good ? arena_string(arena, name.data ? (const char *)name.data : "") : NULL;
  buffer_free(&name);
  if (good && !copy)
    (void)fail_memory(error);
  return copy;
}

bool find_name_fields(const char *pattern, bool used[NAME_FIELDS], Error *error) {
  Buffer name = {0};
  const bool good = expand_name(pattern, (const int64_t[NAME_FIELDS]){0}, &name, used, error);
  buffer_free(&name);
  return good;
}

bool name_has_only(const char *pattern, int field) {
  bool used[NAME_FIELDS] = {0};
  if (!strchr(pattern, '{') || !find_name_fields(pattern, used, &(Error){0}))
    return false;
  return used[field] && used[NAME_SEED] + used[NAME_X] + used[NAME_Y] + used[NAME_SLICE] == 1;
}

bool expand_seed(const char *pattern, int64_t seed, Buffer *name, Error *error) {
  return expand_name(pattern, (const int64_t[NAME_FIELDS]){seed}, name, NULL, error);
}

#define MAP_FIELD "{map}"

// NULL if the pattern has no {map}.
static const char *find_map(const char *pattern) {
  for (; *pattern; pattern += strncmp(pattern, "{{", 2) == 0 ? 2 : 1)
    if (strncmp(pattern, MAP_FIELD, strlen(MAP_FIELD)) == 0)
      return pattern;
  return NULL;
}

bool name_has_map(const char *pattern) {
  return find_map(pattern) != NULL;
}

const char *fill_map_name(Arena *arena, const char *pattern, const char *map) {
  for (const char *field; pattern && (field = find_map(pattern));)
    pattern = arena_format(arena, "%.*s%s%s", (int)(field - pattern), pattern, map,
                           field + strlen(MAP_FIELD));
  return pattern;
}

void escape_braces(char *pattern, const char *name) {
  do {
    if (*name == '{' || *name == '}')
      *pattern++ = *name;
    *pattern++ = *name;
  } while (*name++);
}
