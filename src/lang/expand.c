#include "lang/expand.h"

#include <string.h>

#include "lang/option.h"
#include "lang/recipe_file.h"

enum { MAX_RECIPES = 1024, MAX_NESTING = 32, MAX_PARAMETERS = 256 };

// One inclusion of a recipe, with its own parameters. The outermost one is the command itself.
typedef struct Inclusion {
  const struct Inclusion *outer;
  int depth;
  char identity[LONGEST_PATH];
  const Word *keys; // The words after --recipe FILE.
  int key_count;
  Parameter *declared;
  int declared_count;
} Inclusion;

typedef struct {
  Script *script;
  Arena *arena;
  Expansion *expansion;
  Buffer words, statements, recipes; // The expansion's lists, while they grow.
  size_t filled_bytes;
  Error *error;
} Expander;

// ---- Words ----

// `param` is what the word sets, and may be NULL.
static bool fill(Expander *expander, const Inclusion *inclusion, const Param *param, Word *word) {
  const Scope scope = {inclusion->declared, expander->expansion->swept, expander->arena,
                       &expander->filled_bytes};
  return parameters_fill(scope, param, word, expander->error) ||
         blame_origin(word, expander->error);
}

// Substitutes parameters into a word, and appends it to the last statement. If `starts` is not
// NULL, the word begins a new statement with the same step or setting.
static bool emit(Expander *expander, const Inclusion *inclusion, const Statement *starts,
                 Word word) {
  Buffer *statements = &expander->statements;
  Error *error = expander->error;
  if (word_count(&expander->words) == MAX_WORDS)
    return refuse_at(&word, error, "a command has at most %d words", MAX_WORDS);
  const Statement empty = {.step = starts ? starts->step : NULL,
                           .setting = starts ? starts->setting : NULL};
  if ((starts || statements->size == 0) && !buffer_append(statements, &empty, sizeof empty, error))
    return false;
  Statement *last = (Statement *)(statements->data + statements->size) - 1;
  if (!fill(expander, inclusion, statement_param(last, last->count, &word), &word))
    return false;
  if (last->count++ == 0 && word.typed) // A parameter may spell the option's name.
    *last = statement_start(&word);
  return buffer_append(&expander->words, &word, sizeof word, error);
}

static bool emit_rest(Expander *expander, const Inclusion *inclusion, const Statement *statement,
                      const Word *rest) {
  for (; rest < statement->words + statement->count; rest++) {
    const bool starts = rest == statement->words && word_is_option(rest->text);
    if (!emit(expander, inclusion, starts ? statement : NULL, *rest))
      return false;
  }
  return true;
}

// ---- --param ----

// A key after --recipe FILE overrides a sweep, which overrides the default.
static bool choose_value(Expander *expander, const Inclusion *inclusion, Parameter *parameter) {
  const size_t length = strlen(parameter->name);
  for (int i = 0; i < inclusion->key_count; i++) {
    Word key = inclusion->keys[i];
    if (!word_is_key_for(key.text, parameter->name))
      continue;
    if (!fill(expander, inclusion->outer, NULL, &key))
      return false;
    parameter->key = key.text;
    parameter->value = key;
    parameter->value.text += length + 1;
  }
  Parameter *swept = parameter_named(expander->expansion->swept, parameter->name, length);
  if (swept && !parameter->key) {
    parameter->value = swept->value;
    swept->used_elsewhere = true;
  }
  return true;
}

static bool check_declaration(const Inclusion *inclusion, const char *name, Error *error) {
  if (!parameter_check_name(name, error))
    return blame(error, "--param");
  if (parameter_named(inclusion->declared, name, strlen(name)))
    return refuse(error, "--param %s is declared twice", name);
  if (inclusion->declared_count == MAX_PARAMETERS)
    return refuse(error, "a recipe has at most %d parameters", MAX_PARAMETERS);
  return true;
}

static bool take_help(const Word *help, Parameter *parameter, Error *error) {
  parameter->help = help->text;
  if (!word_is_key(help->text) || strchr(help->text, ' '))
    return true;
  return refuse_at(
      help, error,
      "%s would be the help of --param %s; give each parameter its own --param, and put a "
      "step's keys right after the step",
      help->text, parameter->name);
}

static bool declare(Expander *expander, Inclusion *inclusion, const Statement *statement) {
  Error *error = expander->error;
  const Word *rest = NULL;
  Parameter parameter = {.value = statement_value(statement, &rest)};
  Word *value = &parameter.value;
  if (!word_is_key(value->text))
    return refuse_at(value, error, "--param needs NAME=DEFAULT, with no spaces around the =");
  const size_t length = strcspn(value->text, "=");
  parameter.name = arena_text(expander->arena, value->text, length);
  if (!parameter.name)
    return fail_memory(error);
  if (!check_declaration(inclusion, parameter.name, error))
    return blame_origin(value, error);
  value->text += length + 1;
  if (!fill(expander, inclusion, NULL, value))
    return false;
  if (rest < statement->words + statement->count && !take_help(rest++, &parameter, error))
    return false;
  Parameter **listed = &expander->expansion->declared;
  if (inclusion->depth <= 1 && !parameter_named(*listed, parameter.name, length) &&
      !parameter_add(listed, parameter, expander->arena, error))
    return false;
  inclusion->declared_count++;
  return choose_value(expander, inclusion, &parameter) &&
         parameter_add(&inclusion->declared, parameter, expander->arena, error) &&
         emit_rest(expander, inclusion, statement, rest);
}

// ---- --recipe ----

static bool expand(Expander *expander, Inclusion *inclusion, const Program *program);

static bool may_include(const Inclusion *inner, const char *path, const Buffer *recipes,
                        Error *error) {
  for (const Inclusion *outer = inner->outer; outer; outer = outer->outer)
    if (strcmp(outer->identity, inner->identity) == 0)
      return refuse(error, "--recipe %s: the recipe includes itself", path);
  if (inner->depth > MAX_NESTING || recipes->size / sizeof path >= MAX_RECIPES)
    return refuse(error, "--recipe %s: a command reads at most %d recipes, nested %d deep", path,
                  MAX_RECIPES, MAX_NESTING);
  return true;
}

// NULL on failure.
static const ReadRecipe *open_recipe(Expander *expander, const Word *name, Inclusion *inner) {
  Expansion *expansion = expander->expansion;
  const Storage *storage = expander->script->storage;
  Arena *arena = expander->arena;
  Error *error = expander->error;
  if (!*name->text) {
    (void)refuse(error, "--recipe needs a value: a file name");
    return NULL;
  }
  const char *path =
      locate_file(storage, name, name->text, true, &expansion->notices, arena, error);
  if (!path)
    return NULL;
  storage_identity(storage, path, inner->identity);
  if (!may_include(inner, path, &expander->recipes, error) ||
      !buffer_append(&expander->recipes, &path, sizeof path, error))
    return NULL;
  const ReadRecipe *recipe = read_recipe(expander->script, path, error);
  if (!recipe || recipe->program.count > 0)
    return recipe;
  Error warning;
  error_set(&warning, STATUS_DONE, "--recipe %s: the recipe is empty, or has only comments", path);
  return warn_at_word(name, &warning, &expansion->notices, arena, error) ? recipe : NULL;
}

// The words after --recipe FILE that set no parameter go to the recipe's last statement.
static bool emit_other_keys(Expander *expander, const Inclusion *inner) {
  const char *declared = NULL;
  if (inner->declared &&
      !(declared = arena_string(expander->arena, parameter_names(inner->declared).text)))
    return fail_memory(expander->error);
  for (int i = 0; i < inner->key_count; i++) {
    Word key = inner->keys[i];
    key.declared = declared;
    if (!parameter_named(inner->declared, key.text, strcspn(key.text, "=")) &&
        !emit(expander, inner->outer, NULL, key))
      return false;
  }
  return true;
}

static bool include(Expander *expander, const Inclusion *outer, const Statement *statement) {
  Inclusion inner = {.outer = outer, .depth = outer->depth + 1};
  Word name = statement_value(statement, &inner.keys);
  const Word *rest = inner.keys;
  for (; rest < statement->words + statement->count && word_is_key(rest->text); rest++)
    inner.key_count++;
  if (!fill(expander, outer, &statement->setting->param, &name))
    return false;
  const ReadRecipe *recipe = open_recipe(expander, &name, &inner);
  if (!recipe)
    return blame_origin(&name, expander->error);
  return expand(expander, &inner, &recipe->program) && emit_other_keys(expander, &inner) &&
         emit_rest(expander, outer, statement, rest);
}

// ---- Programs ----

// A sweep applies to the statements before it too, so sweeps are found first.
static bool find_variations(Script *script, const Program *program, Error *error) {
  for (int i = 0; i < program->count; i++) {
    const Statement *statement = &program->statements[i];
    if (statement_sets(statement, "sweep") &&
        !variations_add(&script->variations, statement, error))
      return blame_origin(statement->words, error);
  }
  return true;
}

static bool expand(Expander *expander, Inclusion *inclusion, const Program *program) {
  bool good = find_variations(expander->script, program, expander->error);
  for (int i = 0; good && i < program->count; i++) {
    const Statement *statement = &program->statements[i];
    if (statement_sets(statement, "recipe"))
      good = include(expander, inclusion, statement);
    else if (statement_sets(statement, "param"))
      good = declare(expander, inclusion, statement);
    else if (!statement_sets(statement, "sweep"))
      good = emit_rest(expander, inclusion, statement, statement->words);
  }
  return good;
}

// An unused --param outside any recipe was probably meant to set a recipe's parameter.
static bool check_typed_parameters(const Parameter *declared, Error *error) {
  for (; declared; declared = declared->next)
    if (!declared->used_in_out_dir && !declared->used_elsewhere)
      return refuse(error,
                    "--param %s: no later word has {%s}; to set a recipe's parameter, write %s=%s "
                    "right after --recipe FILE",
                    declared->name, declared->name, declared->name, declared->value.text);
  return true;
}

// Moves the expander's lists into the arena, and points each statement at its words.
static bool keep_lists(const Expander *expander) {
  Arena *arena = expander->arena;
  Expansion *expansion = expander->expansion;
  const Word *words = arena_copy(arena, expander->words.data, expander->words.size);
  Statement *statements = arena_copy(arena, expander->statements.data, expander->statements.size);
  expansion->recipes = arena_copy(arena, expander->recipes.data, expander->recipes.size);
  if (!words || !statements || !expansion->recipes)
    return fail_memory(expander->error);
  expansion->recipe_count = (int)(expander->recipes.size / sizeof *expansion->recipes);
  expansion->program = (Program){statements, (int)(expander->statements.size / sizeof *statements)};
  for (int i = 0; i < expansion->program.count; words += statements[i++].count)
    statements[i].words = words;
  return true;
}

static bool expand_once(Script *script, int64_t variant, Arena *arena, Expansion *expansion,
                        Error *error) {
  *expansion = (Expansion){0};
  Expander expander = {script, arena, expansion, .error = error};
  Inclusion command = {0};
  const bool good = variant_values(&script->variations, variant, arena, &expansion->swept, error) &&
                    expand(&expander, &command, &script->program) &&
                    check_typed_parameters(command.declared, error) && keep_lists(&expander);
  buffer_free(&expander.words);
  buffer_free(&expander.statements);
  buffer_free(&expander.recipes);
  return good;
}

bool expand_script(Script *script, int64_t variant, Arena *arena, Expansion *expansion,
                   Error *error) {
  if (!find_variations(script, &script->program, error))
    return false;
  // If an included recipe adds a sweep, expand again, so that earlier words get its value too.
  for (;;) {
    const int known = script->variations.count;
    const bool good = expand_once(script, variant, arena, expansion, error);
    if (script->variations.count == known)
      return good;
    if (variant > 0)
      return refuse(error, "--sweep %s stands in a recipe that only some of the jobs read",
                    script->variations.list[known].name);
  }
}
