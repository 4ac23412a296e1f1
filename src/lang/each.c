#include "lang/each.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "lang/recipe_search.h"

static int compare_matches(const void *a, const void *b) {
  const Match *first = a, *second = b;
  const int order = strcmp(first->path, second->path);
  return order ? order : strcmp(first->beneath, second->beneath);
}

// Returns how many are left.
static int sort_without_repeats(Match *files, size_t count) {
  int kept = 0;
  qsort(files, count, sizeof *files, compare_matches);
  for (size_t i = 0; i < count; i++)
    if (kept == 0 || strcmp(files[i].path, files[kept - 1].path) != 0)
      files[kept++] = files[i];
  return kept;
}

// A recipe's pattern starts in the recipe's folder, as its other inputs do.
static bool match_pattern(FileLists *lists, Word word, Found *found, Error *error) {
  char pattern[LONGEST_PATH];
  if (!*word.text)
    return refuse(error, "--each needs a pattern, such as 'art/**/*.png'");
  const char *home = input_home(lists->storage, &word);
  if (!path_beside(pattern, home ? home : "", word.text))
    return refuse(error, "--each: the pattern is too long");
  return glob_files(lists->storage, pattern, MAX_JOBS, &lists->arena, found, error) ||
         blame(error, "--each %s", word.text);
}

const FileList *each_files(FileLists *lists, const Statement *statement, Error *error) {
  const Word *end = statement->words + statement->count, *rest = NULL;
  const Word first = statement_value(statement, &rest);
  FileList list = {lists->lists, hash_text(0, first.recipe)};
  for (const Word *word = statement->words; word < end; word++)
    list.key = hash_text(list.key, word->text);
  for (const FileList *known = lists->lists; known; known = known->next)
    if (known->key == list.key)
      return known;
  Found found = {0};
  bool good = match_pattern(lists, first, &found, error);
  for (; good && rest < end; rest++)
    good = match_pattern(lists, *rest, &found, error);
  if (good) {
    list.count =
        sort_without_repeats((Match *)found.matches.data, found.matches.size / sizeof(Match));
    list.files = arena_copy(&lists->arena, found.matches.data, (size_t)list.count * sizeof(Match));
    list.folder_count = (int)(found.folders.size / sizeof *list.folders);
    list.folders = arena_copy(&lists->arena, found.folders.data, found.folders.size);
  }
  buffer_free(&found.matches);
  buffer_free(&found.folders);
  FileList *kept =
      list.files && list.folders ? arena_copy(&lists->arena, &list, sizeof list) : NULL;
  if (kept)
    lists->lists = kept;
  else if (good)
    (void)fail_memory(error);
  return kept;
}

bool each_add_values(Match file, Arena *arena, Parameter **values, Error *error) {
  const char *name = path_name(file.beneath), *dot = path_extension(name);
  // An empty {dir} would make {dir}/{name} an absolute path.
  const Parameter parameters[] = {
      {.name = "file", .value = {file.path}},
      {.name = "name",
       .value = {dot > name ? arena_text(arena, name, (size_t)(dot - name)) : name},
       .is_implied = true},
      {.name = "dir",
       .value = {name > file.beneath
                     ? arena_text(arena, file.beneath, (size_t)(name - 1 - file.beneath))
                     : "."},
       .is_implied = true}};
  for (int i = 0; i < COUNT(parameters); i++) {
    Parameter parameter = parameters[i];
    parameter.used_elsewhere = true; // A command need not use all three.
    if (!(parameter.value.text ? parameter_add(values, parameter, arena, error)
                               : fail_memory(error)))
      return false;
  }
  return true;
}
