#include "lang/variation.h"

#include <string.h>

static bool read_sweep(const Statement *sweep, Variation *variation, Error *error) {
  variation->name = statement_value(sweep, &variation->values).text;
  variation->count = sweep->count - (int)(variation->values - sweep->words);
  if (variation->count == 0 || strchr(variation->name, '='))
    return refuse(error, "--sweep needs a name and its values, as separate words: --sweep wear 0 "
                         "0.5 1");
  return parameter_check_name(variation->name, error) || blame(error, "--sweep");
}

static bool read_each(const Statement *each, FileLists *lists, Variation *variation, Error *error) {
  const FileList *list = each_files(lists, each, error);
  if (list)
    *variation = (Variation){"file", each->words, .count = list->count, list};
  return list != NULL;
}

static bool check_names_differ(const Variation *a, const Variation *b, Error *error) {
  const Variation *sweep = a->files ? b : a;
  if (a->files && b->files)
    return refuse(error, "--each is given twice; one --each may have several patterns");
  if (!a->files && !b->files)
    return strcmp(a->name, b->name) != 0 || refuse(error, "--sweep %s is given twice", a->name);
  const bool clashes =
      !strcmp(sweep->name, "file") || !strcmp(sweep->name, "name") || !strcmp(sweep->name, "dir");
  return !clashes || refuse(error, "--sweep %s: --each gives {%s} too; choose another name",
                            sweep->name, sweep->name);
}

Line variation_label(const Variation *variation) {
  Line label = {0};
  line_add(&label, variation->files ? "--each" : "--sweep %s", variation->name);
  return label;
}

bool variations_add(Variations *variations, const Statement *statement, FileLists *lists,
                    Error *error) {
  for (int i = 0; i < variations->count; i++)
    if (variations->list[i].option == statement->words)
      return true;
  Variation added = {.option = statement->words};
  if (statement_sets(statement, "each") ? !read_each(statement, lists, &added, error)
                                        : !read_sweep(statement, &added, error))
    return false;
  for (int i = 0; i < variations->count; i++)
    if (!check_names_differ(&variations->list[i], &added, error))
      return false;
  if (variations->count == MAX_VARIATIONS)
    return refuse(error, "a command has at most %d sweeps", MAX_VARIATIONS);
  if (variant_count(variations) * added.count > MAX_JOBS)
    return refuse(error, "%s: a command, over all its shards, has at most %d jobs",
                  variation_label(&added).text, MAX_JOBS);
  variations->list[variations->count++] = added;
  return true;
}

bool variation_check_use(const Parameter *swept, const Parameter *declared, Error *error) {
  const char *name = swept->name;
  if (swept->used_elsewhere || (swept->used_in_out_dir && !declared))
    return true;
  if (!declared)
    return refuse(error, "--sweep %s: no recipe declares it, and no word has {%s}", name, name);
  for (const Parameter *next = declared; next; next = next->next)
    if (strcmp(next->name, name) == 0)
      return refuse(error, "--sweep %s changes nothing, since %s= after the recipe sets it", name,
                    name);
  return refuse(error, "--sweep %s: unknown parameter; those declared are %s", name,
                parameter_names(declared).text);
}

int64_t variant_count(const Variations *variations) {
  int64_t count = 1;
  for (int i = 0; i < variations->count; i++)
    count *= variations->list[i].count;
  return count;
}

// Which of the variation's values the variant has.
static int64_t value_index(const Variations *variations, const Variation *variation,
                           int64_t index) {
  for (const Variation *later = variation + 1; later < variations->list + variations->count;
       later++)
    index /= later->count;
  return index % variation->count;
}

bool variant_values(const Variations *variations, int64_t index, Arena *arena, Parameter **values,
                    Error *error) {
  *values = NULL;
  for (const Variation *next = variations->list; next < variations->list + variations->count;
       next++) {
    const int64_t at = value_index(variations, next, index);
    if (next->files
            ? !each_add_values(next->files->files[at], arena, values, error)
            : !parameter_add(values, (Parameter){.name = next->name, .value = next->values[at]},
                             arena, error))
      return false;
  }
  return true;
}

const FileList *variations_files(const Variations *variations) {
  for (int i = 0; i < variations->count; i++)
    if (variations->list[i].files)
      return variations->list[i].files;
  return NULL;
}

const char *variant_file(const Variations *variations, int64_t index) {
  for (const Variation *next = variations->list; next < variations->list + variations->count;
       next++)
    if (next->files)
      return next->files->files[value_index(variations, next, index)].path;
  return NULL;
}
