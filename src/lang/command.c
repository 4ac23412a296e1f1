#include "lang/command.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "lang/parser.h"
#include "os/path.h"
#include "steps/files/call.h"
#include "steps/steps.h"

// A sweep beside --batch may be meant for other lines, so it is checked after all lines are read.
static bool check_own_sweeps(const Command *command, Error *error) {
  Parameter *inherited = command->outer ? command->outer->expansion.swept : NULL;
  for (const Parameter *swept = command->expansion.swept; swept; swept = swept->next)
    if (!parameter_named(inherited, swept->name, strlen(swept->name)) &&
        !variation_check_use(swept, command->expansion.declared, error))
      return false;
  return true;
}

// The last setting wins, which surprises whoever typed --size before a recipe that has its own.
static bool warn_of_lost_size(const Parser *parser, Error *error) {
  if (!parser->sizing_recipe)
    return true;
  Command *command = parser->command;
  Line text = {0};
  line_add(&text, "the --size in %s overrides the one before it; put yours after the recipe",
           parser->sizing_recipe);
  return notice_add(&command->expansion.notices, &command->arena, NOTICE_WARNING, text.text)
             ? true
             : fail_memory(error);
}

static bool read_statements(Parser *parser, Error *error) {
  Command *command = parser->command;
  if (!expand_script(command->script, command->variant, &command->arena, &command->expansion,
                     error))
    return false;
  const Program program = command->expansion.program;
  size_t most = 1; // build_job may add one clause, and so does each call.
  for (int i = 0; i < program.count; i++)
    most += program.statements[i].step == &step_call ? 2 : 1;
  parser->clauses = arena_alloc(&command->arena, most, sizeof(Clause));
  if (!parser->clauses)
    return fail_memory(error);
  return read_program(parser, program, error) && warn_of_lost_size(parser, error) &&
         (command->variant > 0 || command->settings.batch || check_own_sweeps(command, error));
}

static bool check_conflicts(const Command *command, Error *error) {
  const Settings *settings = &command->settings;
  if (settings->bench && (settings->batch || command_variants(command) > 1) && !command->outer)
    return refuse(error, "--bench times one job, so it cannot go with --batch, --sweep or --each");
  if (settings->bench && watch_option(settings))
    return refuse(error, "--bench times one job and ends, so it cannot go with --watch or --show");
  if (settings->update && (settings->bench || command->job.is_shown))
    return refuse(error, "--update skips jobs, so it cannot go with --bench or --show");
  if (settings->bench && settings->explain)
    return refuse(error, "--explain does no work, so it cannot go with --bench");
  if (settings->explain && command->job.is_shown)
    return refuse(error, "--explain makes no image, so it cannot go with --show");
  return true;
}

// GPUNOISE_BACKEND applies only if none of --backend, --stage, --context and --device chooses.
static bool choose_backend(Command *command, Error *error) {
  Settings *settings = &command->settings;
  const char *backend = getenv("GPUNOISE_BACKEND");
  if (!settings->names_backend) {
    settings->machine.backend = BACKEND_AUTO;
    if (backend && *backend && !machine_names_gpu(&settings->machine) &&
        !param_parse(&setting_named("backend")->param, backend, settings, error))
      return blame(error, "GPUNOISE_BACKEND=%s", backend);
  }
  command->job.machine = settings->machine;
  return true;
}

// A line of a batch also depends on the recipes that the outer command includes.
static bool inherit_recipes(const Expansion *outer, Command *command, Error *error) {
  Expansion *own = &command->expansion;
  const char **recipes = arena_alloc(
      &command->arena, (size_t)own->recipe_count + (size_t)outer->recipe_count, sizeof *recipes);
  if (!recipes)
    return fail_memory(error);
  memcpy(recipes, own->recipes, (size_t)own->recipe_count * sizeof *recipes);
  for (int i = 0; i < outer->recipe_count; i++)
    if (!path_is_stdin(outer->recipes[i]))
      recipes[own->recipe_count++] = outer->recipes[i];
  own->recipes = recipes;
  return true;
}

_Static_assert(offsetof(Settings, picture) == 0, "the settings of the picture come first");

static uint64_t hash_words(uint64_t hash, Program program) {
  for (const Statement *next = program.statements; next < program.statements + program.count;
       next++) {
    const bool counts = !next->setting || next->setting->param.offset < sizeof(Picture);
    for (int i = 0; counts && i < next->count; i++)
      hash = hash_text(hash_number(hash, (uint64_t)next->inner_statements), next->words[i].text);
  }
  return hash;
}

// `outer` gives the defaults, and may be NULL.
static bool build_variant(const Command *outer, Command *command, Error *error) {
  Settings *settings = &command->settings;
  if (outer) {
    *settings = outer->settings;
    settings->batch = settings->depfile = NULL;
    settings->shard = (Shard){0};
    settings->watch = settings->show = false;
  }
  if (!outer && !set_default_settings(settings, error))
    return false;

  Parser parser = {.command = command, .settings = settings};
  if (!read_statements(&parser, error) ||
      (outer && !inherit_recipes(&outer->expansion, command, error)))
    return false;
  if (settings->update || settings->batch)
    command->words_hash = hash_words(outer ? outer->words_hash : 0, command->expansion.program);
  SeedWalk seeds = walk_seeds(settings->seeds);
  next_seed(&seeds, &settings->picture.seed);
  command->job.picture = settings->picture;
  command->job.storage = command->storage;
  command->job.is_shown = (outer ? &outer->settings : settings)->show;
  if (settings->help || settings->version || settings->list)
    return true;
  if (settings->identify)
    return parser.clause_count == 0 ||
           refuse_at(&parser.clauses[0].word, error,
                     "%s: --identify only reads its files, so it goes with no step",
                     parser.clauses[0].option);
  if (!choose_backend(command, error))
    return false;
  if (settings->info)
    return true;
  if (settings->batch && parser.clause_count > 0)
    return refuse_at(&parser.clauses[0].word, error,
                     "%s: beside --batch there may be only settings; steps go in its lines",
                     parser.clauses[0].option);
  if (!settings->batch && !build_job(&parser, error))
    return false;
  command->fault_is_literal = !check_conflicts(command, error);
  return !command->fault_is_literal;
}

bool parse_command(const Word *words, int count, const Command *outer, Command *command,
                   Error *error) {
  command->outer = outer;
  if (outer)
    command->storage = outer->storage;
  command->script =
      arena_copy(&command->arena, &(Script){.storage = command->storage}, sizeof(Script));
  if (!command->script)
    return fail_memory(error);
  if (!program_parse(words, count, &command->arena, &command->script->program, error))
    return false;
  if (outer) {
    command->script->variations = outer->script->variations;
    command->script->lists = &outer->script->own_lists;
  }
  return build_variant(outer, command, error);
}

static bool same_text(const char *a, const char *b) {
  return a == b || (a && b && strcmp(a, b) == 0);
}

static bool check_shared_settings(const Settings *first, const Settings *other, Error *error) {
  const char *changed =
      !same_text(first->depfile, other->depfile)             ? "--depfile"
      : !same_text(first->batch, other->batch)               ? "--batch"
      : !same_text(watch_option(first), watch_option(other)) ? "--watch or --show"
      : first->shard.index != other->shard.index || first->shard.count != other->shard.count
          ? "--shard"
          : NULL;
  if (changed)
    return refuse(error, "one %s covers all the jobs, so a sweep cannot change it", changed);
  return true;
}

const Command *command_variant(const Command *first, int64_t variant, Command *built,
                               Error *error) {
  if (variant == 0)
    return first;
  // The sweeps beside --batch change slowest. The outer variant shares the new variant's arena.
  Command built_outer = {0};
  const Command *outer = first->outer;
  if (outer)
    outer = command_variant(outer, variant / (command_variants(first) / command_variants(outer)),
                            &built_outer, error);
  *built = (Command){.outer = first->outer,
                     .script = first->script,
                     .variant = variant,
                     .storage = first->storage,
                     .arena = built_outer.arena};
  if (first->outer && !outer)
    return NULL;
  if (build_variant(outer, built, error) &&
      check_shared_settings(&first->settings, &built->settings, error))
    return built;
  (void)blame_variant(built, error);
  return NULL;
}

bool blame_variant(const Command *command, Error *error) {
  if (command->expansion.swept)
    error_prefix(error, "%s", parameter_values(command->expansion.swept).text);
  return false;
}

void command_free(Command *command) {
  if (command->script && command->variant == 0)
    script_free(command->script);
  arena_free(&command->arena);
}
