#include "lang/expand.h"

#include <string.h>

#include "lang/advice.h"
#include "lang/expander.h"
#include "lang/library.h"
#include "lang/option.h"
#include "lang/recipe_file.h"
#include "steps/steps.h"

enum { MAX_RECIPES = 1024, MAX_CALLS = 4096, MAX_NESTING = 32 };

// ---- Opening a recipe ----

static bool expand(Expander *expander, Inclusion *inclusion, const Program *program);

static bool check_nesting(Expander *expander, const Inclusion *inner, const char *path) {
  const char *option = is_call(inner) ? "--call" : "--recipe";
  for (const Inclusion *outer = inner->outer; outer->outer; outer = outer->outer)
    if (strcmp(outer->identity, inner->identity) == 0)
      return refuse(expander->error, "%s %s: the recipe %s itself", option, path,
                    is_call(inner) ? "calls" : "includes");
  if (is_call(inner) && (inner->depth > MAX_NESTING || ++expander->calls > MAX_CALLS))
    return refuse(expander->error, "--call %s: a command makes at most %d calls, nested %d deep",
                  path, MAX_CALLS, MAX_NESTING);
  if (!is_call(inner) && (inner->depth > MAX_NESTING || ++expander->inclusions > MAX_RECIPES))
    return refuse(expander->error,
                  "--recipe %s: a command reads at most %d recipes, nested %d deep", path,
                  MAX_RECIPES, MAX_NESTING);
  return true;
}

static bool list_path(Buffer *paths, const char *path, Error *error) {
  for (size_t i = 0; i < paths->size / sizeof path; i++)
    if (((const char *const *)paths->data)[i] == path)
      return true;
  return is_library_path(path) || buffer_append(paths, &path, sizeof path, error);
}

// Sets `name` and the keys of `inner`, which must have its depths. Returns NULL on failure.
static const ReadRecipe *open_recipe(Expander *expander, const Statement *statement, Word *name,
                                     Inclusion *inner) {
  Notice **notices = &expander->expansion->notices;
  Error *error = expander->error;
  *name = statement_value(statement, &inner->keys);
  while (inner->keys + inner->key_count < statement->words + statement->count &&
         word_is_key(inner->keys[inner->key_count].text))
    inner->key_count++;
  if (!fill_word(scope_of(expander, inner->outer), &step_call.main, name, error))
    return NULL;
  if (!*name->text) {
    (void)refuse_at(name, error, "%s needs a value: a file name, or a name that --list shows",
                    is_call(inner) ? "--call" : "--recipe");
    return NULL;
  }
  const ReadRecipe *recipe = read_recipe(expander->script, name, notices, expander->arena, error);
  inner->identity = recipe ? recipe->identity : NULL;
  if (!recipe || !check_nesting(expander, inner, recipe->path) ||
      !list_path(&expander->recipes, recipe->path, error)) {
    (void)blame_origin(name, error);
    return NULL;
  }
  if (recipe->program.count > 0)
    return recipe;
  Error warning;
  error_set(&warning, STATUS_DONE, "%s %s: the recipe is empty, or has only comments",
            is_call(inner) ? "--call" : "--recipe", recipe->path);
  return warn_at_word(name, &warning, notices, expander->arena, error) ? recipe : NULL;
}

static bool sets_parameter(const Inclusion *inclusion, const Word *key) {
  return parameter_named(inclusion->declared, key->text, strcspn(key->text, "="));
}

// ---- --recipe ----

// The words after --recipe FILE that set no parameter go to the recipe's last statement.
static bool emit_other_keys(Expander *expander, const Inclusion *inner) {
  const char *declared = NULL;
  if (inner->declared &&
      !(declared = arena_string(expander->arena, parameter_names(inner->declared).text)))
    return fail_memory(expander->error);
  for (int i = 0; i < inner->key_count; i++) {
    Word key = inner->keys[i];
    key.declared = declared;
    if (!sets_parameter(inner, &key) && !emit_word(expander, inner->outer, key))
      return false;
  }
  return true;
}

static bool include(Expander *expander, const Inclusion *outer, const Statement *statement) {
  Inclusion inner = {outer, outer->depth + 1, outer->calls, outer->caller};
  Word name;
  const ReadRecipe *recipe = open_recipe(expander, statement, &name, &inner);
  return recipe && expand(expander, &inner, &recipe->program) &&
         emit_other_keys(expander, &inner) &&
         emit_rest(expander, outer, statement, inner.keys + inner.key_count);
}

// ---- --call ----

static bool declares(const Program *program, const Word *key) {
  const size_t length = strcspn(key->text, "=") + 1;
  for (const Statement *next = program->statements; next < program->statements + program->count;
       next++)
    if (statement_sets(next, "param") &&
        strncmp(statement_value(next, &(const Word *){NULL}).text, key->text, length) == 0)
      return true;
  return false;
}

// Whether the key is one of the step's own, and no parameter of the recipe hides it.
static bool is_key_of_call(const Program *program, const Word *key) {
  return step_key(&step_call, key->text) && !declares(program, key);
}

// Adds the statement of the step itself, and fills in the keys. Any word after those is appended
// too, so that it is refused in the usual way.
static bool emit_call(Expander *expander, const Statement *statement, Word name,
                      const Program *program, Inclusion *inner) {
  const Inclusion *outer = inner->outer;
  const Word *rest = inner->keys + inner->key_count;
  Word *keys = arena_copy(expander->arena, inner->keys, (size_t)inner->key_count * sizeof(Word));
  if (!keys)
    return fail_memory(expander->error);
  inner->keys = keys;
  if (!start_statement(expander, &step_call, NULL) ||
      !append_word(expander, outer, (Word){"--call", name.recipe, name.line}) ||
      !append_word(expander, outer, name))
    return false;
  for (Word *key = keys; key < keys + inner->key_count; key++)
    if (!fill_word(scope_of(expander, outer), NULL, key, expander->error) ||
        (is_key_of_call(program, key) && !append_word(expander, outer, *key)))
      return false;
  return emit_rest(expander, outer, statement, rest);
}

static bool check_keys_of_call(Expander *expander, const Program *program, const Inclusion *inner) {
  for (const Word *key = inner->keys; key < inner->keys + inner->key_count; key++)
    if (!sets_parameter(inner, key) && !is_key_of_call(program, key))
      return refuse_parameter(inner->declared, key, expander->error);
  for (const Parameter *next = inner->declared; next; next = next->next) {
    if (!next->key || next->used_elsewhere || next->used_in_out_dir)
      continue;
    Error warning;
    error_set(&warning, STATUS_DONE,
              "--call %s: %s changes nothing, since a call passes over the recipe's own outputs",
              inner->caller->text, next->key);
    if (!warn_at_word(inner->caller, &warning, &expander->expansion->notices, expander->arena,
                      expander->error))
      return false;
  }
  return true;
}

static bool call(Expander *expander, const Inclusion *outer, const Statement *statement) {
  Inclusion inner = {outer, outer->depth + 1, outer->calls + 1};
  Word name;
  const ReadRecipe *recipe = open_recipe(expander, statement, &name, &inner);
  const int index = statement_count(expander);
  if (!recipe || !emit_call(expander, statement, name, &recipe->program, &inner))
    return false;
  Word link = name;
  link.caller = outer->caller;
  inner.caller = arena_copy(expander->arena, &link, sizeof link);
  if (!inner.caller)
    return fail_memory(expander->error);
  expander->is_closed = true;
  if (!expand(expander, &inner, &recipe->program) ||
      !check_keys_of_call(expander, &recipe->program, &inner)) {
    error_prefix(expander->error, "--call %s", name.text);
    return blame_origin(&name, expander->error);
  }
  expander->is_closed = true;
  statement_at(expander, index)->inner_statements = statement_count(expander) - index - 1;
  return true;
}

// ---- Programs ----

// A sweep applies to the statements before it too, so sweeps are found first.
static bool find_variations(Script *script, const Program *program, Error *error) {
  for (int i = 0; i < program->count; i++) {
    const Statement *statement = &program->statements[i];
    if (is_variation(statement) &&
        !variations_add(&script->variations, statement,
                        script->lists ? script->lists : &script->own_lists, error))
      return blame_origin(statement->words, error);
  }
  return true;
}

static bool expand(Expander *expander, Inclusion *inclusion, const Program *program) {
  bool good = inclusion->calls > 0 || find_variations(expander->script, program, expander->error);
  for (int i = 0; good && i < program->count; i++) {
    const Statement *statement = &program->statements[i];
    if (statement_sets(statement, "recipe"))
      good = include(expander, inclusion, statement);
    else if (statement->step == &step_call)
      good = call(expander, inclusion, statement);
    else if (statement_sets(statement, "param"))
      good = declare_parameter(expander, inclusion, statement);
    else if (!is_variation(statement))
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
  expansion->program = (Program){statements, statement_count(expander)};
  for (int i = 0; i < expansion->program.count; words += statements[i++].count)
    statements[i].words = words;
  return true;
}

static bool expand_once(Script *script, int64_t variant, Arena *arena, Expansion *expansion,
                        Error *error) {
  *expansion = (Expansion){0};
  Expander expander = {script, arena, expansion, .is_closed = true, .error = error};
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
  script->own_lists.storage = script->storage;
  if (!find_variations(script, &script->program, error))
    return false;
  // If an included recipe adds a sweep, expand again, so that earlier words get its value too.
  for (;;) {
    const int known = script->variations.count;
    const bool good = expand_once(script, variant, arena, expansion, error);
    if (script->variations.count == known)
      return good;
    if (variant > 0)
      return refuse(error, "%s stands in a recipe that only some of the jobs read",
                    variation_label(&script->variations.list[known]).text);
  }
}

void script_free(Script *script) {
  arena_free(&script->own_lists.arena);
  arena_free(&script->arena);
}
