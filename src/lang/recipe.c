#include "lang/recipe.h"

#include <string.h>

#include "lang/option.h"
#include "lang/recipe_file.h"

enum { MAX_RECIPES = 1024, MAX_NESTING = 32, MAX_PARAMETERS = 256 };

// The words that are being read: a recipe's, or outermost the command's.
typedef struct Including {
  const struct Including *outer;
  int depth;
  char identity[LONGEST_PATH];
  Word *keys; // That follow its --recipe. One that has set a parameter has no text.
  int key_count;
  Parameter *declared;
  int declared_count;
} Including;

typedef struct {
  Script *script;
  Arena *arena;
  Expansion *expansion;
  size_t filled_bytes;
  Error *error;
} Expander;

// ---- Words ----

// What is left of a list of words.
typedef struct {
  const Word *next, *end;
} Words;

static bool fill(Expander *expander, const Including *including, bool is_folder, Word *word) {
  const Scope scope = {including->declared, expander->expansion->swept, expander->arena,
                       &expander->filled_bytes};
  return parameters_fill(scope, is_folder, word, expander->error) ||
         blame_origin(word, expander->error);
}

static bool emit(Expander *expander, const Word *word) {
  Buffer *words = &expander->expansion->words;
  if (words->size / sizeof(Word) < MAX_WORDS)
    return buffer_append(words, word, sizeof *word, expander->error);
  error_set(expander->error, STATUS_USAGE, "a command has at most %d words", MAX_WORDS);
  return blame_origin(word, expander->error);
}

// Moves past the option that is next, and gives its value, joined to it or not. That is empty if
// there is none.
static Word take_value(Words *words) {
  Word value = *words->next++;
  const char *joined = strchr(value.text, '=');
  if (!joined && words->next < words->end)
    return *words->next++;
  value.text = joined ? joined + 1 : "";
  return value;
}

// ---- --param ----

// A key after the recipe comes first, then a sweep, and then the default.
static void choose_value(const Expander *expander, const Including *including,
                         Parameter *parameter) {
  const size_t length = strlen(parameter->name);
  for (int i = 0; i < including->key_count; i++) {
    Word *key = &including->keys[i];
    if (key->text && word_is_key_for(key->text, parameter->name)) {
      parameter->key = key->text;
      parameter->value = *key;
      parameter->value.text += length + 1;
      key->text = NULL;
    }
  }
  Parameter *swept = parameter_named(expander->expansion->swept, parameter->name, length);
  if (swept && !parameter->key) {
    parameter->value = swept->value;
    swept->fills_other = true;
  }
}

static bool check_declaration(const Including *including, const char *name, Error *error) {
  if (!parameter_check_name(name, error))
    return blame(error, "--param");
  if (parameter_named(including->declared, name, strlen(name)))
    return refuse(error, "--param %s is declared twice", name);
  if (including->declared_count == MAX_PARAMETERS)
    return refuse(error, "a recipe has at most %d parameters", MAX_PARAMETERS);
  return true;
}

static bool take_help(Words *words, Parameter *parameter, Error *error) {
  if (words->next == words->end || word_is_option(words->next->text))
    return true;
  const Word *help = words->next++;
  parameter->help = help->text;
  if (!word_is_key(help->text) || strchr(help->text, ' '))
    return true;
  error_set(error, STATUS_USAGE,
            "%s would be the help of --param %s; give each parameter its own --param, and put a "
            "step's keys right after the step",
            help->text, parameter->name);
  return blame_origin(help, error);
}

static bool declare(Expander *expander, Including *including, Words *words) {
  Error *error = expander->error;
  Parameter parameter = {.value = take_value(words)};
  Word *value = &parameter.value;
  if (!word_is_key(value->text)) {
    error_set(error, STATUS_USAGE, "--param needs NAME=DEFAULT, with no spaces around the =");
    return blame_origin(value, error);
  }
  const size_t length = strcspn(value->text, "=");
  parameter.name = arena_text(expander->arena, value->text, length);
  if (!parameter.name)
    return fail_memory(error);
  if (!check_declaration(including, parameter.name, error))
    return blame_origin(value, error);
  value->text += length + 1;
  if (!fill(expander, including, false, value))
    return false;
  if (!take_help(words, &parameter, error))
    return false;
  Parameter **listed = &expander->expansion->declared;
  if (including->depth <= 1 && !parameter_named(*listed, parameter.name, length) &&
      !parameter_add(listed, parameter, expander->arena, error))
    return false;
  choose_value(expander, including, &parameter);
  including->declared_count++;
  return parameter_add(&including->declared, parameter, expander->arena, error);
}

// ---- --recipe ----

static bool expand(Expander *expander, Including *including, Words words);

static bool may_include(const Including *inner, const char *path, const Expansion *expansion,
                        Error *error) {
  for (const Including *outer = inner->outer; outer; outer = outer->outer)
    if (strcmp(outer->identity, inner->identity) == 0)
      return refuse(error, "--recipe %s: the recipe includes itself", path);
  if (inner->depth > MAX_NESTING || expansion->files.size / sizeof path >= MAX_RECIPES)
    return refuse(error, "--recipe %s: a command reads at most %d recipes, nested %d deep", path,
                  MAX_RECIPES, MAX_NESTING);
  return true;
}

// NULL on failure.
static const ReadRecipe *open_recipe(Expander *expander, const Word *name, Including *inner) {
  Expansion *expansion = expander->expansion;
  const Storage *storage = expander->script->storage;
  Arena *arena = expander->arena;
  Error *error = expander->error;
  if (!*name->text) {
    (void)refuse(error, "--recipe needs a value: a file name");
    return NULL;
  }
  const char *path = locate_input(storage, name, name->text, arena, error);
  if (!path || !check_slashes(storage, name, path, true, &expansion->notices, arena, error))
    return NULL;
  storage_identity(storage, path, inner->identity);
  if (!may_include(inner, path, expansion, error) ||
      !buffer_append(&expansion->files, &path, sizeof path, error))
    return NULL;
  const ReadRecipe *recipe = read_recipe(expander->script, path, error);
  if (!recipe || recipe->count > 0)
    return recipe;
  Error warning;
  error_set(&warning, STATUS_DONE, "--recipe %s: the recipe is empty, or has only comments", path);
  return warn_at_word(name, &warning, &expansion->notices, arena, error) ? recipe : NULL;
}

static bool take_keys(Expander *expander, Including *inner, Words *words) {
  const Word *first = words->next;
  while (words->next < words->end && word_is_key(words->next->text))
    words->next++;
  inner->key_count = (int)(words->next - first);
  inner->keys = arena_copy(expander->arena, first, (size_t)inner->key_count * sizeof(Word));
  if (!inner->keys)
    return fail_memory(expander->error);
  for (int i = 0; i < inner->key_count; i++)
    if (!fill(expander, inner->outer, false, &inner->keys[i]))
      return false;
  return true;
}

// They go to the recipe's last step.
static bool emit_other_keys(Expander *expander, const Including *inner) {
  const char *declared = NULL;
  if (inner->declared &&
      !(declared = arena_string(expander->arena, parameter_names(inner->declared).text)))
    return fail_memory(expander->error);
  for (Word *key = inner->keys; key < inner->keys + inner->key_count; key++) {
    key->declared = declared;
    if (key->text && !emit(expander, key))
      return false;
  }
  return true;
}

static bool include(Expander *expander, const Including *outer, Words *words) {
  Word name = take_value(words);
  Including inner = {.outer = outer, .depth = outer->depth + 1};
  if (!fill(expander, outer, false, &name) || !take_keys(expander, &inner, words))
    return false;
  const ReadRecipe *recipe = open_recipe(expander, &name, &inner);
  if (!recipe)
    return blame_origin(&name, expander->error);
  return expand(expander, &inner, (Words){recipe->words, recipe->words + recipe->count}) &&
         emit_other_keys(expander, &inner);
}

// ---- The whole ----

// Whether the word after this one is its value, whatever that looks like.
static bool has_any_value(const Word *word) {
  return option_takes_any_word(word->text) || strcmp(word->text, "--recipe") == 0;
}

// A sweep counts for the words before it too.
static bool find_variations(Script *script, Words words, Error *error) {
  while (words.next < words.end) {
    const Word *word = words.next;
    const int left = (int)(words.end - word);
    const bool is_sweep = word_is_called(word->text, "sweep");
    const int count = is_sweep ? variation_words(&script->variations, word, left)
                               : 1 + (left > 1 && has_any_value(word));
    if (is_sweep && !variations_add(&script->variations, word, count, error))
      return blame_origin(word, error);
    words.next += count;
  }
  return true;
}

// With the next word, if that is its value.
static bool copy_word(Expander *expander, const Including *including, Words *words) {
  const char *option = words->next->text;
  const bool has_value = has_any_value(words->next) || strcmp(option, "--out-dir") == 0;
  for (int left = has_value ? 2 : 1; left > 0 && words->next < words->end; left--) {
    Word word = *words->next++;
    if (!fill(expander, including, word_is_called(option, "out-dir"), &word) ||
        !emit(expander, &word))
      return false;
  }
  return true;
}

static bool expand(Expander *expander, Including *including, Words words) {
  if (!find_variations(expander->script, words, expander->error))
    return false;
  bool good = true;
  while (good && words.next < words.end) {
    const char *text = words.next->text;
    if (word_is_called(text, "recipe"))
      good = include(expander, including, &words);
    else if (word_is_called(text, "param"))
      good = declare(expander, including, &words);
    else if (word_is_called(text, "sweep"))
      words.next +=
          variation_words(&expander->script->variations, words.next, (int)(words.end - words.next));
    else
      good = copy_word(expander, including, &words);
  }
  return good;
}

// Outside a recipe, a --param that nothing uses was meant to set one of a recipe's.
static bool check_typed_parameters(const Parameter *declared, Error *error) {
  for (; declared; declared = declared->next)
    if (!declared->fills_folder && !declared->fills_other)
      return refuse(error,
                    "--param %s: no later word has {%s}; to set a recipe's parameter, write %s=%s "
                    "right after --recipe FILE",
                    declared->name, declared->name, declared->name, declared->value.text);
  return true;
}

bool expand_script(Script *script, int64_t variant, Arena *arena, Expansion *expansion,
                   Error *error) {
  const Words words = {script->words, script->words + script->word_count};
  if (!find_variations(script, words, error))
    return false;
  // A recipe with a sweep of its own makes it start again.
  for (;;) {
    const int known = script->variations.count;
    Expander expander = {script, arena, expansion, .error = error};
    *expansion = (Expansion){expansion->words, expansion->files};
    expansion->words.size = expansion->files.size = 0;
    if (!variant_values(&script->variations, variant, arena, &expansion->swept, error))
      return false;
    Including typed = {0};
    const bool good = expand(&expander, &typed, words);
    if (script->variations.count == known)
      return good && check_typed_parameters(typed.declared, error);
    if (variant > 0)
      return refuse(error, "--sweep %s stands in a recipe that only some of the jobs read",
                    script->variations.list[known].name);
  }
}
