// A variant is built in two passes over its statements. The first applies the settings and collects
// the steps. The second fills in each step's options, whose defaults may come from later settings.
#include "lang/command.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "lang/advice.h"
#include "lang/clause.h"
#include "lang/option.h"
#include "os/path.h"
#include "steps/files/call.h"
#include "steps/steps.h"

typedef struct {
  const Word *first;      // The first word of the whole variant.
  const Word *next, *end; // The unread words of the current statement.
  const Word *format;     // The variant's own --format; may be NULL.
  Command *command;
  Clause *clauses;
  int clause_count;
  Settings *settings; // Those of the command, or of the call that is being read.
  int step_count;     // Likewise.
} Parser;

static bool is_in_call(const Parser *parser) {
  return parser->settings != &parser->command->settings;
}

// Consumes and returns the next word if `kind` is NULL or accepts it. Otherwise returns NULL.
static const char *take_word(Parser *parser, bool (*kind)(const char *)) {
  if (parser->next == parser->end || (kind && !kind(word_typed(parser->next))))
    return NULL;
  return parser->next++->text;
}

static bool refuse_missing(const char *option, const Param *param, Error *error) {
  Line allowed = {0};
  param_describe(param, &allowed);
  return refuse(error, "%s needs a value: %s", option, allowed.text);
}

// Adds the first file, and any further words, to the command's list.
static bool read_identified(Parser *parser, const Param *param, const char *path, Error *error) {
  Command *command = parser->command;
  const size_t earlier = (size_t)command->identified_count;
  const char **paths = arena_alloc(
      &command->arena, earlier + 1 + (size_t)(parser->end - parser->next), sizeof *paths);
  if (!paths)
    return fail_memory(error);
  for (size_t i = 0; i < earlier; i++)
    paths[i] = command->identified[i];
  command->identified = paths;
  paths[command->identified_count++] = path;
  while ((path = take_word(parser, NULL))) {
    if (!locate_value(command, parser->next - 1, param, &path, error))
      return false;
    paths[command->identified_count++] = path;
  }
  return true;
}

static bool read_setting(Parser *parser, const Setting *setting, const char *option,
                         const char *value, Error *error) {
  Command *command = parser->command;
  if (setting->param.offset == offsetof(Settings, expanded))
    return refuse(error, "%s cannot be spelt with a parameter", option);
  if (setting->implied && setting->param.placeholder) { // A switch that may have a topic.
    const char *topic = value ? value : take_word(parser, NULL);
    command->topic = is_in_call(parser) ? command->topic : topic;
    value = NULL;
  }
  if (setting->implied && value)
    return refuse(error, "%s=%s: it is a switch, and takes no value", option, value);
  if (!value)
    value = setting->implied ? setting->implied : take_word(parser, NULL);
  if (!value)
    return refuse_missing(option, &setting->param, error);
  if (!locate_value(command, parser->next - 1, &setting->param, &value, error))
    return false;
  if (!param_parse(&setting->param, value, parser->settings, error))
    return blame(error, "%s %s", option, *value ? value : "\"\"");
  if (setting == setting_named("format") && !is_in_call(parser))
    parser->format = parser->next - 1;
  parser->settings->names_backend |= setting == setting_named("backend");
  parser->settings->picture.says_seamless |= setting == setting_named("seamless");
  return setting != setting_named("identify") || is_in_call(parser) ||
         read_identified(parser, &setting->param, value, error);
}

static bool read_clause(Parser *parser, const Statement *statement, const char *option,
                        const char *main, Error *error) {
  const Step *step = statement->step;
  const Word word = parser->next[-1];
  if (parser->step_count++ == MAX_STEPS)
    return refuse(error, "a job has at most %d steps", MAX_STEPS);
  if (main && !step->main.name)
    return refuse(error, "%s=%s: it takes no value", option, main);
  if (!main && step->main.name)
    main = take_word(parser, step->main.type->takes_any_word ? NULL : word_is_value);
  if (!main && step->main.name && !step->main.fallback)
    return refuse_missing(option, &step->main, error);
  if (step != &step_call && // Its recipe has been found already.
      !locate_value(parser->command, parser->next - 1, &step->main, &main, error))
    return false;
  Clause *clause = &parser->clauses[parser->clause_count++];
  *clause = (Clause){.step = step,
                     .word = word,
                     .option = option,
                     .main = main,
                     .keys = parser->next,
                     .settings = parser->settings};
  clause->word.keys = parser->next[-1].keys; // The recipe's keys that went into the step's value.
  clause->is_literal = statement_is_literal(statement);
  clause->main_is_filled = parser->next[-1].typed != NULL;
  while (take_word(parser, word_is_key))
    clause->key_count++;
  return true;
}

// The next three functions report an error in the word that was consumed last.
static bool refuse_stray_key(const Parser *parser, const char *word, Error *error) {
  const Word *before = parser->next - parser->first > 1 ? parser->next - 2 : NULL;
  if (advise_parameter(parser->command->expansion.declared, parser->next - 1, error))
    return false;
  if (parser->next[-1].declared)
    return refuse(error, "%s: unknown parameter; the recipe declares %s", word,
                  parser->next[-1].declared);
  if (before && before->recipe && before->recipe != parser->next[-1].recipe)
    return refuse(error, "%s: a key must follow its step, and %s:%d ends with a setting", word,
                  before->recipe, before->line);
  return refuse(error, "%s: a key must follow its step, with no setting between%s", word,
                advise_definition(parser->next - 1));
}

static bool refuse_unexpected(const Parser *parser, const char *word, Error *error) {
  const char *before = parser->next - parser->first > 1 ? parser->next[-2].text : "";
  const Clause *last = parser->clause_count ? &parser->clauses[parser->clause_count - 1] : NULL;
  const Step *step = last && last->main == before ? last->step : NULL;
  return refuse(error, "unexpected word \"%s\"%s", word,
                advise_stray_word(parser->command->storage, word, before, step).text);
}

static bool refuse_word(const Parser *parser, Error *error) {
  const Word *word = parser->next - 1;
  if (typographic_fault(word->text))
    return refuse(error, "%s: %s", word->text, typographic_fault(word->text));
  if (word_is_key(word_typed(word)))
    return refuse_stray_key(parser, word->text, error);
  if (!word_is_option(word_typed(word)))
    return refuse_unexpected(parser, word->text, error);
  if (advise_parameter(parser->command->expansion.declared, word, error) ||
      (parser->clause_count > 0 &&
       advise_key(parser->clauses[parser->clause_count - 1].step, word, error)))
    return false;
  Line option = {0};
  line_add(&option, "%.*s", (int)strcspn(word->text, "="), word->text);
  return option_refuse_unknown(option.text, error);
}

static bool read_statement(Parser *parser, const Statement *statement, Error *error) {
  parser->next = statement->words;
  parser->end = statement->words + statement->count;
  const char *word = take_word(parser, NULL);
  if ((!statement->step && !statement->setting) || typographic_fault(word))
    return refuse_word(parser, error);
  const size_t length = strcspn(word, "=");
  const char *value = word[length] ? word + length + 1 : NULL;
  const char *option = arena_text(&parser->command->arena, word, length);
  if (!option)
    return fail_memory(error);
  if (statement->setting ? !read_setting(parser, statement->setting, option, value, error)
                         : !read_clause(parser, statement, option, value, error))
    return false;
  return take_word(parser, NULL) ? refuse_word(parser, error) : true;
}

// ---- Completing the steps ----

static bool writes_file(const Clause *clause) {
  const char *key = clause->step->output_key;
  return clause->step == &step_output ||
         (key && !clause->word.caller && clause_has_key(clause, key));
}

static bool has_effect(const Clause *clause) {
  return clause->step->role == STEP_SINK && clause->step != &passed_over_step;
}

static int count_outputs(const Clause *clauses, int count) {
  int outputs = 0;
  for (int i = 0; i < count; i++)
    outputs += clauses[i].step == &step_output;
  return outputs;
}

static void move_lone_output_to_end(Clause *clauses, int count) {
  if (count_outputs(clauses, count) != 1 || clauses[0].step != &step_output)
    return;
  const Clause output = clauses[0];
  memmove(clauses, clauses + 1, (size_t)(count - 1) * sizeof(Clause));
  clauses[count - 1] = output;
}

// Adds a step that the user did not write.
static Clause *add_clause(Parser *parser, const Step *step, const char *option) {
  Clause *clause = &parser->clauses[parser->clause_count++];
  *clause = (Clause){.step = step, .option = option, .settings = parser->settings};
  return clause;
}

// The size, the slices and --no-seamless of a recipe are defaults for a job that starts with it.
// `clauses` are the caller's steps.
static void take_first_picture(const Clause *clauses, int count, Picture *picture) {
  const Clause *first = clauses;
  while (first < clauses + count && first->step->role == STEP_DECLARATION)
    first++;
  if (first == clauses + count || first->step != &step_call)
    return;
  const Picture *called = &first[first->inner_clauses].settings->picture;
  if (picture->size.width == 0)
    picture->size = called->size;
  if (picture->slices == 0)
    picture->slices = called->slices;
  picture->seamless &= called->seamless || picture->says_seamless;
}

// Completes the steps of a call, which start at `first`.
static void complete_call(Parser *parser, int first) {
  Clause *clauses = parser->clauses + first;
  const int count = parser->clause_count - first;
  move_lone_output_to_end(clauses, count);
  take_first_picture(clauses, count, &parser->settings->picture);
  for (Clause *clause = clauses; clause < clauses + count; clause++)
    if (has_effect(clause))
      *clause = (Clause){&passed_over_step, clause->word, clause->option};
  Clause *noise = add_clause(parser, &step_noise, "--noise");
  noise->word = clauses[-1].word;
  clauses[-1].inner_clauses = count + 1;
}

// Completes the command's own steps: --show gets an output without a file, and --bench gets an
// output to encode if there is none.
static bool complete_clauses(Parser *parser, Error *error) {
  Clause *clauses = parser->clauses;
  Command *command = parser->command;
  move_lone_output_to_end(clauses, parser->clause_count);
  take_first_picture(clauses, parser->clause_count, &command->job.picture);
  bool writes_files = false;
  for (int i = 0; i < parser->clause_count; i++)
    writes_files |= writes_file(&clauses[i]);
  if (command->job.is_shown)
    add_clause(parser, &step_output, "--show");
  else if (command->settings.bench && !writes_files &&
           (parser->clause_count == 0 || !has_effect(&clauses[parser->clause_count - 1])))
    add_clause(parser, &step_output, "-o")->main = NULL_DEVICE;
  command->only_timed = command->settings.bench && !writes_files;
  for (int i = 0; i < parser->clause_count; i++)
    if (writes_files || has_effect(&clauses[i]))
      return true;
  if (parser->clause_count > 0 && clauses[0].step == &step_call)
    return refuse(error, "nothing to write or report, since a called recipe writes no file; add "
                         "--show, -o FILE, or -o 'FOLDER/{map}.png' for a material's maps");
  return refuse(error, "nothing to write or report; add -o FILE or --stats, as in\n\n"
                       "    gpunoise --size 2048 --octaves 6 -o out.png\n\n"
                       "gpunoise --help has more");
}

// A key after --recipe FILE that is not a parameter applies only to the recipe's last output. Warn,
// because the user may expect it to apply to all of them.
static bool warn_of_last_output_keys(const Parser *parser, Error *error) {
  Command *command = parser->command;
  if (count_outputs(parser->clauses, parser->clause_count) - command->job.is_shown < 2)
    return true;
  for (const Clause *clause = parser->clauses; clause < parser->clauses + parser->clause_count;
       clause++)
    for (int i = 0; clause->step == &step_output && i < clause->key_count; i++) {
      if (!clause->keys[i].declared)
        continue;
      Line warning = {0};
      line_add(&warning,
               "%s is none of the recipe's parameters, and goes only to its last output, %s",
               clause->keys[i].text, clause->main);
      if (!notice_add(&command->expansion.notices, &command->arena, NOTICE_WARNING, warning.text))
        return fail_memory(error);
    }
  return true;
}

// Refuses a --format from outside a recipe that contradicts the extension of one of its outputs.
static bool check_recipe_formats(const Parser *parser, Error *error) {
  const Format *format = parser->command->settings.picture.encoding.format;
  for (int i = 0; format && i < parser->clause_count; i++) {
    const Clause *clause = &parser->clauses[i];
    const char *recipe = clause->word.recipe;
    if (clause->step != &step_output || !recipe || clause_has_key(clause, "format") ||
        (parser->format && parser->format->recipe == recipe))
      continue;
    const Format *named = format_of_path(clause->main);
    if (!named || named == format)
      continue;
    return refuse_at(
        &clause->word, error, "--format %s would put that format in a file named %s; %s",
        format->extension, clause->main,
        parameter_named(parser->command->expansion.declared, "format", strlen("format"))
            ? "set the recipe's parameter instead, with format= right after --recipe FILE"
            : "change the name, or write format= after it in the recipe");
  }
  return true;
}

static bool build_job(Parser *parser, Error *error) {
  Command *command = parser->command;
  Job *job = &command->job;
  job->steps = arena_alloc(&command->arena, (size_t)parser->clause_count + 1, sizeof(JobStep));
  if (!job->steps)
    return fail_memory(error);
  for (; job->step_count < parser->clause_count; job->step_count++) {
    const Clause *clause = &parser->clauses[job->step_count];
    command->fault_is_literal = clause->is_literal;
    if (!clause_build(clause, command, &job->steps[job->step_count], error))
      return false;
  }
  command->fault_is_literal = false;
  const Clause noise = {.step = &step_noise, .option = "--noise", .settings = &command->settings};
  return clause_build(&noise, command, &job->steps[job->step_count], error) &&
         warn_of_last_output_keys(parser, error) && check_recipe_formats(parser, error);
}

// A sweep beside --batch may be meant for other lines, so it is checked after all lines are read.
static bool check_own_sweeps(const Command *command, Error *error) {
  Parameter *inherited = command->outer ? command->outer->expansion.swept : NULL;
  for (const Parameter *swept = command->expansion.swept; swept; swept = swept->next)
    if (!parameter_named(inherited, swept->name, strlen(swept->name)) &&
        !variation_check_use(swept, command->expansion.declared, error))
      return false;
  return true;
}

static bool set_defaults(Settings *settings, Error *error) {
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    if (!set_default(&setting->param, settings, settings, error))
      return false;
  return true;
}

static bool read_program(Parser *parser, Program program, Error *error);

// A called recipe has settings of its own, which start from the defaults.
static bool read_call(Parser *parser, Program program, Error *error) {
  Parser inner = *parser;
  inner.step_count = 0;
  inner.settings = arena_alloc(&parser->command->arena, 1, sizeof(Settings));
  if (!inner.settings)
    return fail_memory(error);
  if (!set_defaults(inner.settings, error) || !read_program(&inner, program, error))
    return false;
  complete_call(&inner, parser->clause_count);
  parser->clause_count = inner.clause_count;
  return true;
}

static bool read_program(Parser *parser, Program program, Error *error) {
  for (const Statement *next = program.statements; next < program.statements + program.count;
       next += 1 + next->inner_statements) {
    parser->first = program.statements[0].words;
    if (!read_statement(parser, next, error)) {
      parser->command->fault_is_literal = statement_is_literal(next);
      return blame_origin(parser->next - 1, error);
    }
    if (next->step == &step_call &&
        !read_call(parser, (Program){next + 1, next->inner_statements}, error))
      return false;
  }
  return true;
}

static bool read_statements(Parser *parser, Error *error) {
  Command *command = parser->command;
  if (!expand_script(command->script, command->variant, &command->arena, &command->expansion,
                     error))
    return false;
  const Program program = command->expansion.program;
  size_t most = 1; // complete_clauses may add one clause, and so does each call.
  for (int i = 0; i < program.count; i++)
    most += program.statements[i].step == &step_call ? 2 : 1;
  parser->clauses = arena_alloc(&command->arena, most, sizeof(Clause));
  if (!parser->clauses)
    return fail_memory(error);
  return read_program(parser, program, error) &&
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
  if (!outer && !set_defaults(settings, error))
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
  if (!settings->batch && !(complete_clauses(&parser, error) && build_job(&parser, error)))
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
