#include "io/glob.h"

#include <string.h>

#include "base/rect.h"
#include "base/utf8.h"

#define WILDCARDS "*?[{"
enum { MOST_ALTERNATIVES = 256 };
enum { MOST_DEEP_WILDCARDS = 3 }; // Each ** multiplies the visits to a folder by its depth.

// ---- One name ----

static const char *next_character(const char *text) {
  return text + larger((int64_t)utf8_length(text), 1);
}

static int folded(char letter) {
  return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

// Returns the end of the set that starts the pattern, or NULL if there is none.
static const char *read_set(const char *pattern, char letter, bool *has_letter) {
  const bool is_inverted = pattern[1] == '!' || pattern[1] == '^';
  const char *next = pattern + 1 + is_inverted;
  const char *end = *next ? next + 1 + strcspn(next + 1, "]/") : next;
  if (*end != ']')
    return NULL;
  for (*has_letter = false; next < end; next++) {
    const int first = folded(*next);
    next += next[1] == '-' && next + 2 < end ? 2 : 0;
    *has_letter |= folded(letter) >= first && folded(letter) <= folded(*next);
  }
  *has_letter ^= is_inverted;
  return end + 1;
}

// Advances both texts if their first characters match.
static bool take_character(const char **pattern, const char **name) {
  bool matches = **pattern == '?' || folded(**pattern) == folded(**name);
  const char *set_end = **pattern == '[' ? read_set(*pattern, **name, &matches) : NULL;
  if (!matches)
    return false;
  *name = set_end || **pattern == '?' ? next_character(*name) : *name + 1;
  *pattern = set_end ? set_end : *pattern + 1;
  return true;
}

// The pattern ends at its first slash. After a mismatch, it is enough to go back to the latest
// star.
static bool name_matches(const char *pattern, const char *name) {
  const char *after_star = NULL, *taken = NULL;
  if (*name == '.' && *pattern != '.')
    return false;
  while (*name)
    if (*pattern == '*') {
      after_star = ++pattern;
      taken = name;
    } else if (!take_character(&pattern, &name)) {
      if (!after_star)
        return false;
      pattern = after_star;
      name = taken = next_character(taken);
    }
  pattern += strspn(pattern, "*");
  return !*pattern || *pattern == '/';
}

// ---- Folders ----

typedef struct {
  const Storage *storage;
  size_t most, fixed_length;
  int alternatives;
  Arena *arena;
  Found *found;
  Error *error;
  bool failed;
} Search;

typedef struct {
  Search *search;
  const char *folder;  // Empty, or with a slash at its end.
  const char *pattern; // For the paths within it.
  bool is_deep;        // The pattern may also start in any folder beneath.
  Buffer later;        // Of Visit, so that only one folder is open at a time.
} Visit;

static void add_visit(Visit *visit, const char *folder, const char *pattern, bool is_deep) {
  Search *search = visit->search;
  const Visit next = {search, arena_format(search->arena, "%s/", folder), pattern, is_deep};
  search->failed = !(next.folder ? buffer_append(&visit->later, &next, sizeof next, search->error)
                                 : fail_memory(search->error));
}

static bool add_match(Search *search, const char *path) {
  if (search->found->matches.size / sizeof(Match) == search->most)
    return refuse(search->error, "it matches over %zu files", search->most);
  const char *kept = arena_format(search->arena, "%s%s", path_is_stdin(path) ? "./" : "", path);
  return kept ? buffer_append(&search->found->matches, &(Match){kept, kept + search->fixed_length},
                              sizeof(Match), search->error)
              : fail_memory(search->error);
}

static void consider_entry(void *context, const char *name, EntryKind kind) {
  Visit *visit = context;
  Search *search = visit->search;
  const char *rest = strchr(visit->pattern, '/');
  const bool matches = name_matches(visit->pattern, name);
  const bool goes_deeper = visit->is_deep && kind == ENTRY_FOLDER && *name != '.';
  char path[LONGEST_PATH];
  if (search->failed || !(matches || goes_deeper) || !strcmp(name, ".") || !strcmp(name, ".."))
    return;
  if (snprintf(path, sizeof path, "%s%s", visit->folder, name) >= (int)sizeof path) {
    search->failed = !fail(search->error, "a path in %s is too long", visit->folder);
    return;
  }
  const bool is_folder = kind == ENTRY_FOLDER || (kind == ENTRY_OTHER && path_is_folder(path));
  if (goes_deeper)
    add_visit(visit, path, visit->pattern, true);
  if (matches && is_folder && rest && !search->failed &&
      (kind == ENTRY_FOLDER || storage_on_disk(search->storage, path, ACCESS_READ)))
    add_visit(visit, path, rest + strspn(rest, "/"), false);
  if (matches && !is_folder && !rest && (kind == ENTRY_FILE || !path_is_stream(path)))
    search->failed = !add_match(search, path);
}

static void visit_folder(Visit visit) {
  Search *search = visit.search;
  while (strncmp(visit.pattern, "**/", 3) == 0 || strcmp(visit.pattern, "**") == 0) {
    visit.pattern = visit.pattern[2] ? visit.pattern + 2 + strspn(visit.pattern + 2, "/") : "*";
    visit.is_deep = true;
  }
  const char *folder = *visit.folder ? visit.folder : ".";
  if (!storage_list_folder(search->storage, folder, consider_entry, &visit))
    search->failed = !storage_fail_to_list(search->storage, folder, search->error);
  if (!search->failed)
    search->failed = !buffer_append(&search->found->folders, &folder, sizeof folder, search->error);
  for (size_t i = 0; !search->failed && i < visit.later.size / sizeof visit; i++)
    visit_folder(((const Visit *)visit.later.data)[i]);
  buffer_free(&visit.later);
}

// ---- Patterns ----

// Returns the first braces that hold a comma, or NULL.
static const char *find_alternatives(const char *pattern) {
  for (const char *open = pattern; (open = strchr(open, '{')); open++) {
    const size_t length = strcspn(open + 1, "{}");
    if (open[1 + length] == '}' && memchr(open, ',', length + 1))
      return open;
  }
  return NULL;
}

static int count_deep_wildcards(const char *pattern) {
  int count = 0;
  for (; (pattern = strstr(pattern, "**")); pattern += strspn(pattern, "*"))
    count++;
  return count;
}

static void search_alternatives(Search *search, const char *folder, const char *pattern) {
  const char *open = find_alternatives(pattern);
  if (!open) {
    if (count_deep_wildcards(pattern) > MOST_DEEP_WILDCARDS)
      search->failed =
          !refuse(search->error, "a pattern has ** at most %d times", MOST_DEEP_WILDCARDS);
    else
      visit_folder((Visit){search, folder, pattern});
    return;
  }
  for (const char *text = open + 1; text[-1] != '}' && !search->failed;
       text += strcspn(text, ",}") + 1) {
    const char *chosen = arena_format(search->arena, "%.*s%.*s%s", (int)(open - pattern), pattern,
                                      (int)strcspn(text, ",}"), text, strchr(text, '}') + 1);
    if (++search->alternatives > MOST_ALTERNATIVES)
      search->failed =
          !refuse(search->error, "its braces give over %d patterns", MOST_ALTERNATIVES);
    else if (!chosen)
      search->failed = !fail_memory(search->error);
    else
      search_alternatives(search, folder, chosen);
  }
}

// The length of the leading folders that have no wildcard, or that exist as they are.
static size_t measure_fixed_part(const Storage *storage, char *pattern) {
  size_t fixed = 0;
  for (char *slash; (slash = strchr(pattern + fixed, '/')); fixed = (size_t)(slash + 1 - pattern)) {
    *slash = 0;
    const bool is_fixed =
        !strpbrk(pattern + fixed, WILDCARDS) ||
        (storage_on_disk(storage, pattern, ACCESS_READ) && path_is_folder(pattern));
    *slash = '/';
    if (!is_fixed)
      break;
  }
  return fixed;
}

bool glob_files(const Storage *storage, const char *pattern, size_t most, Arena *arena,
                Found *found, Error *error) {
  const size_t before = found->matches.size;
  char *slashed = arena_string(arena, pattern);
  if (!slashed)
    return fail_memory(error);
  path_use_slashes(slashed);
  Search search = {storage, most, measure_fixed_part(storage, slashed), 0, arena, found, error};
  const char *folder = arena_text(arena, slashed, search.fixed_length),
             *rest = slashed + search.fixed_length;
  if (!folder)
    return fail_memory(error);
  if (storage_stamp(storage, slashed, &(FileStamp){0}))
    return add_match(&search, slashed);
  if (storage_on_disk(storage, slashed, ACCESS_READ) && path_is_folder(slashed))
    return refuse(error,
                  "it is a folder; for the pictures in it, give a pattern such as '%s%s**/*.png'",
                  slashed, *rest ? "/" : "");
  if (strpbrk(rest, WILDCARDS))
    search_alternatives(&search, folder, rest);
  return !search.failed && (found->matches.size > before || fail(error, "no file matches"));
}
