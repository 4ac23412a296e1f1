#include "lang/expand.h"

#include <string.h>

#include "lang/advice.h"
#include "lang/declaration.h"
#include "lang/library.h"
#include "lang/option.h"
#include "lang/recipe_file.h"
#include "steps/files/call.h"
#include "steps/steps.h"

enum { MAX_RECIPES = 1024, MAX_CALLS = 4096, MAX_NESTING = 32, MAX_PARAMETERS = 256 };

// One use of a recipe, by --recipe or --call, with its own parameters. The outermost one is the
// command itself.
typedef struct Inclusion {
  const struct Inclusion *outer;
  int depth;
  int calls;          // How many of the uses around it, and of itself, are calls.
  const Word *caller; // The name of the innermost call; NULL if there is none.
  const char *identity;
  const Word *keys; // The words after the recipe's name. Those of a call have been filled in.
  int key_count;
  Parameter *declared;
  int declared_count;
} Inclusion;

static bool is_call(const Inclusion *inclusion) {
  return inclusion->outer && inclusion->calls > inclusion->outer->calls;
}

typedef struct {
  Script *script;
  Arena *arena;
  Expansion *expansion;
  Buffer words, statements, recipes; // The expansion's lists, while they grow.
  bool is_closed;                    // No more words may join the last statement.
  int inclusions, calls;
  size_t filled_bytes;
  Error *error;
} Expander;

// ---- Words ----

static int statement_count(const Expander *expander) {
  return (int)(expander->statements.size / sizeof(Statement));
}

static Statement *statement_at(const Expander *expander, int index) {
  return (Statement *)expander->statements.data + index;
}

// A called recipe sees no sweep but through its own parameters.
static Scope scope_of(Expander *expander, const Inclusion *inclusion) {
  return (Scope){inclusion->declared, inclusion->calls == 0 ? expander->expansion->swept : NULL,
                 expander->arena, &expander->filled_bytes};
}

// `param` is what the word sets, and may be NULL.
static bool fill(Scope scope, const Param *param, Word *word, Error *error) {
  return parameters_fill(scope, param, word, error) || blame_origin(word, error);
}

static bool start_statement(Expander *expander, const Step *step, const Setting *setting) {
  const Statement empty = {.step = step, .setting = setting};
  expander->is_closed = false;
  return buffer_append(&expander->statements, &empty, sizeof empty, expander->error);
}

// Appends a word to the last statement, as it is.
static bool append(Expander *expander, const Inclusion *inclusion, Word word) {
  const int most = inclusion->calls > 0 ? 4 * MAX_WORDS : MAX_WORDS;
  if (word_count(&expander->words) >= most)
    return refuse_at(&word, expander->error, "a command has at most %d words%s", most,
                     inclusion->calls > 0 ? ", with all its calls" : "");
  statement_at(expander, statement_count(expander) - 1)->count++;
  word.caller = inclusion->caller;
  return buffer_append(&expander->words, &word, sizeof word, expander->error);
}

// Substitutes parameters into a word, and appends it to the last statement.
static bool emit(Expander *expander, const Inclusion *inclusion, Word word) {
  if (expander->is_closed && !start_statement(expander, NULL, NULL))
    return false;
  Statement *last = statement_at(expander, statement_count(expander) - 1);
  Scope scope = scope_of(expander, inclusion);
  scope.is_passed_over = inclusion->calls > 0 && last->step && last->step->role == STEP_SINK;
  if (!fill(scope, statement_param(last, last->count, &word), &word, expander->error))
    return false;
  if (last->count == 0 && word.typed) { // A parameter may spell the option's name.
    *last = statement_start(&word);
    last->count = 0;
    if (last->step == &step_call)
      return refuse_at(&word, expander->error, "--call cannot be spelt with a parameter");
  }
  return append(expander, inclusion, word);
}

static bool emit_rest(Expander *expander, const Inclusion *inclusion, const Statement *statement,
                      const Word *rest) {
  for (; rest < statement->words + statement->count; rest++) {
    const bool starts = rest == statement->words && word_is_option(rest->text);
    if ((starts && !start_statement(expander, statement->step, statement->setting)) ||
        !emit(expander, inclusion, *rest))
      return false;
  }
  return true;
}

// ---- --param ----

// A key after the recipe's name overrides a sweep, which overrides the default. Sweeps reach the
// recipes that the command calls, but not the recipes that those use in turn. Sets `is_given`
// if the default is overridden.
static bool choose_value(Expander *expander, const Inclusion *inclusion, Parameter *parameter,
                         bool *is_given) {
  const size_t length = strlen(parameter->name);
  Error *error = expander->error;
  for (int i = 0; i < inclusion->key_count; i++) {
    Word key = inclusion->keys[i];
    if (!word_is_key_for(key.text, parameter->name))
      continue;
    if (!is_call(inclusion) && !fill(scope_of(expander, inclusion->outer), NULL, &key, error))
      return false;
    parameter->key = key.text;
    parameter->value = key;
    parameter->value.text += length + 1;
  }
  const bool sees_sweeps = inclusion->calls == (is_call(inclusion) ? 1 : 0);
  Parameter *swept = parameter_named(expander->expansion->swept, parameter->name, length);
  *is_given = parameter->key || (swept && sees_sweeps);
  if (*is_given && !parameter->key) {
    parameter->value = swept->value;
    swept->used_elsewhere = true;
  }
  if (!*is_given || parameter_check_value(parameter, error))
    return true;
  if (!parameter->key &&
      (strchr(parameter->value.text, ',') || strstr(parameter->value.text, "..")))
    error_set(error, STATUS_USAGE, "%s; --sweep takes its values as separate words",
              error->message);
  // An error in a call gets the place of that call anyway.
  return is_call(inclusion) ? false : blame_origin(&parameter->value, error);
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

// Reads the words from `rest` on that belong to the parameter, and advances past them.
static bool describe_parameter(Expander *expander, const Inclusion *inclusion, const Word **rest,
                               const Word *end, Parameter *parameter) {
  Error *error = expander->error;
  for (; *rest < end && (is_type_key((*rest)->text) || !parameter->help); ++*rest) {
    Word word = **rest;
    const bool is_key = is_type_key(word.text) && !strchr(word.text, ' ');
    if (is_key && !fill(scope_of(expander, inclusion), NULL, &word, error))
      return false;
    if (is_key ? !declare_type(word.text, parameter, expander->arena, error)
               : !declare_help(&word, parameter, error))
      return blame_origin(&word, error);
  }
  guess_type(parameter);
  return parameter_check_value(parameter, error) || blame_origin(&parameter->value, error);
}

// Adds the step that gives the image the parameter's name.
static bool name_image(Expander *expander, const Inclusion *inclusion, const Word *option,
                       Parameter *parameter, bool is_given) {
  Word setting = *option;
  setting.text = arena_format(expander->arena, "%s=%s", parameter->name, parameter->value.text);
  if (!setting.text)
    return fail_memory(expander->error);
  parameter->used_elsewhere = true;
  const Step *step = is_given && is_call(inclusion) ? &callers_image_step : &own_image_step;
  return start_statement(expander, step, NULL) &&
         append(expander, inclusion, (Word){"--param", option->recipe, option->line}) &&
         append(expander, inclusion, setting);
}

static bool declare(Expander *expander, Inclusion *inclusion, const Statement *statement) {
  Error *error = expander->error;
  const Word *rest = NULL, *end = statement->words + statement->count;
  Parameter parameter = {.value = statement_value(statement, &rest),
                         .is_of_call = is_call(inclusion)};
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
  if (!fill(scope_of(expander, inclusion), NULL, value, error) ||
      !describe_parameter(expander, inclusion, &rest, end, &parameter))
    return false;
  Parameter **listed = &expander->expansion->declared;
  if (inclusion->depth <= 1 && !parameter_named(*listed, parameter.name, length) &&
      !parameter_add(listed, parameter, expander->arena, error))
    return false;
  inclusion->declared_count++;
  bool is_given = false;
  return choose_value(expander, inclusion, &parameter, &is_given) &&
         (parameter.type != TYPE_IMAGE ||
          name_image(expander, inclusion, statement->words, &parameter, is_given)) &&
         parameter_add(&inclusion->declared, parameter, expander->arena, error) &&
         emit_rest(expander, inclusion, statement, rest);
}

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
  if (!fill(scope_of(expander, inner->outer), &step_call.main, name, error))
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
    if (!sets_parameter(inner, &key) && !emit(expander, inner->outer, key))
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
      !append(expander, outer, (Word){"--call", name.recipe, name.line}) ||
      !append(expander, outer, name))
    return false;
  for (Word *key = keys; key < keys + inner->key_count; key++)
    if (!fill(scope_of(expander, outer), NULL, key, expander->error) ||
        (is_key_of_call(program, key) && !append(expander, outer, *key)))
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
    if (statement_sets(statement, "sweep") &&
        !variations_add(&script->variations, statement, error))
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
