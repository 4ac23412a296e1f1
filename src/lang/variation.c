#include "lang/variation.h"

#include <string.h>

bool variations_add(Variations *variations, const Statement *sweep, Error *error) {
  const Word *words = sweep->words, *values = NULL;
  const char *name = statement_value(sweep, &values).text;
  const int count = sweep->count - (int)(values - words);
  if (count == 0 || strchr(name, '='))
    return refuse(error, "--sweep needs a name and its values, as separate words: --sweep wear 0 "
                         "0.5 1");
  if (!parameter_check_name(name, error))
    return blame(error, "--sweep");
  for (int i = 0; i < variations->count; i++)
    if (strcmp(variations->list[i].name, name) == 0)
      return variations->list[i].option == words ||
             refuse(error, "--sweep %s is given twice", name);
  if (variations->count == MAX_VARIATIONS)
    return refuse(error, "a command has at most %d sweeps", MAX_VARIATIONS);
  if (variant_count(variations) * count > MAX_JOBS)
    return refuse(error, "--sweep %s: a command, over all its shards, has at most %d jobs", name,
                  MAX_JOBS);
  variations->list[variations->count++] = (Variation){name, words, values, count};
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

bool variant_values(const Variations *variations, int64_t index, Arena *arena, Parameter **values,
                    Error *error) {
  *values = NULL;
  int64_t later = variant_count(variations);
  for (const Variation *next = variations->list; next < variations->list + variations->count;
       next++) {
    later /= next->count;
    const Parameter value = {.name = next->name,
                             .value = next->values[index / later % next->count]};
    if (!parameter_add(values, value, arena, error))
      return false;
  }
  return true;
}
