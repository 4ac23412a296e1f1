#include "lang/advice.h"

#include <string.h>

#include "lang/recipe_search.h"
#include "steps/steps.h"

// The name of a key or an option, without its dashes or value.
static Line bare_name(const Word *word) {
  const char *name = word->text + strspn(word->text, "-");
  Line line = {0};
  line_add(&line, "%.*s", (int)strcspn(name, "="), name);
  return line;
}

bool advise_parameter(const Parameter *declared, const Word *word, Error *error) {
  if (word->caller) // The parameters are those that the command can set.
    return false;
  const Line name = bare_name(word);
  Guess guess = {.typed = name.text};
  for (; declared; declared = declared->next) {
    if (strcmp(declared->name, name.text) == 0) {
      error_set(error, STATUS_USAGE,
                "%s: %s is a recipe's parameter; write %s=VALUE right after %s", word->text,
                name.text, name.text, declared->is_of_call ? "--call NAME" : "--recipe FILE");
      return true;
    }
    guess_offer(&guess, declared->name);
  }
  if (!guess.best || !word->declared)
    return false;
  error_set(error, STATUS_USAGE, "%s: unknown parameter; did you mean %s? The recipe declares %s",
            word->text, guess.best, word->declared);
  return true;
}

const char *advise_definition(const Word *key) {
  return key->may_be_definition ? "; to name an image, put spaces around the =" : "";
}

bool refuse_parameter(const Parameter *declared, const Word *key, Error *error) {
  const Line name = bare_name(key);
  if (!declared)
    return refuse(error, "%s: unknown parameter; the recipe declares none%s", key->text,
                  advise_definition(key));
  Guess guess = {.typed = name.text};
  for (const Parameter *next = declared; next; next = next->next)
    guess_offer(&guess, next->name);
  Line nearest = {.text = "the"};
  if (guess.best)
    snprintf(nearest.text, sizeof nearest.text, "did you mean %s? The", guess.best);
  return refuse(error, "%s: unknown parameter; %s recipe declares %s%s", key->text, nearest.text,
                parameter_names(declared).text, advise_definition(key));
}

bool advise_key(const Step *step, const Word *word, Error *error) {
  const Line name = bare_name(word);
  for (const Param *key = step->keys; key && key->name; key++)
    if (strcmp(key->name, name.text) == 0) {
      error_set(error, STATUS_USAGE,
                "%s: %s is a key of --%s; write %s=VALUE right after that step", word->text,
                key->name, step->name, key->name);
      return true;
    }
  return false;
}

Line advise_stray_word(const Storage *storage, const char *word, const char *before,
                       const Step *step) {
  const size_t length = strlen(before);
  Line advice = {0};
  if (step == &step_math)
    line_add(&advice, "; put a formula with spaces in quotes");
  else if (length && (strchr(",:=", before[length - 1]) || (*word && strchr(",:", *word))))
    line_add(&advice, "; if it belongs to \"%s\", leave out the space", before);
  else if (strcmp(before, "--material") == 0)
    line_add(&advice, "; to load a texture set, write from=%s", word);
  else if (has_recipe_extension(word))
    line_add(&advice, "; to run that file, put --recipe before it");
  else if (*word == '=')
    line_add(&advice, "; a key has no spaces around its =");
  else if (is_recipe_name(storage, word))
    line_add(&advice, "; to run that recipe, put --call before it");
  else if (storage_stamp(storage, word, &(FileStamp){0})) // -o would overwrite that file.
    line_add(&advice, "; to read that file, put -i before it");
  else if (format_of_path(word))
    line_add(&advice, "; to write that file, put -o before it");
  return advice;
}
