// Two readings of the words. The first takes the settings and groups the rest into clauses. The
// second fills in each step's options, whose defaults may be settings that stand after the step.
#include "cli/command.h"

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "cli/option.h"
#include "os/path.h"
#include "steps/steps.h"

enum { LONGEST_LABEL = 48 };

// A step, as it was typed.
typedef struct {
  const Step *step;
  Word word;          // Where it stands.
  const char *option; // Such as "-o".
  const char *main;   // May be NULL.
  const Word *keys;
  int key_count;
} Clause;

typedef struct {
  const Word *first, *next, *end;
  Command *command;
  Clause *clauses;
  int clause_count;
} Parser;

// The next word if it is of that kind, else NULL.
static const char *take_word(Parser *parser, bool (*kind)(const char *)) {
  if (parser->next == parser->end || (kind && !kind(word_typed(parser->next))))
    return NULL;
  return parser->next++->text;
}

static bool refuse_missing(const char *option, const Param *param, Error *error) {
  Line allowed = {0};
  param->type->describe(param, &allowed);
  return refuse(error, "%s needs a value: %s", option, allowed.text);
}

// Finds a file that is to be read beside the recipe of its word, and checks any file's name.
static bool locate_value(Command *command, const Word *word, const Param *param, const char **value,
                         Error *error) {
  int choice = 0;
  if (!param_is_path(param) || !*value)
    return true;
  if (param->choices && param_choice.parse(param, *value, &choice))
    return true;
  const bool is_input = param->type == &param_input;
  if (is_input)
    *value = locate_input(word, *value, &command->arena, error);
  if (!*value)
    return false;
  return check_slashes(word, *value, is_input, &command->notices, &command->arena, error);
}

static bool read_setting(Parser *parser, const Setting *setting, const char *option,
                         const char *value, Error *error) {
  Command *command = parser->command;
  if (strcmp(setting->param.name, "help") == 0) {
    command->topic = value ? value : take_word(parser, NULL);
    value = NULL;
  }
  if (setting->implied && value)
    return refuse(error, "%s=%s: it is a switch, and takes no value", option, value);
  if (!value)
    value = setting->implied;
  if (!value && parser->next < parser->end && strncmp(word_typed(parser->next), "--", 2) != 0)
    value = take_word(parser, NULL);
  if (!value)
    return refuse_missing(option, &setting->param, error);
  if (!locate_value(command, parser->next - 1, &setting->param, &value, error))
    return false;
  if (!param_parse(&setting->param, value, &command->settings, error))
    return blame(error, "%s %s", option, *value ? value : "\"\"");
  command->settings.names_backend |= setting == setting_named("backend");
  return true;
}

static bool read_clause(Parser *parser, const Step *step, const char *option, const char *main,
                        Error *error) {
  const Word word = parser->next[-1];
  if (parser->clause_count == MAX_STEPS)
    return refuse(error, "a job has at most %d steps", MAX_STEPS);
  if (main && !step->main.name)
    return refuse(error, "%s=%s: it takes no value", option, main);
  if (!main && step->main.name)
    main = take_word(parser, step->main.type->takes_any_word ? NULL : word_is_value);
  if (!main && step->main.name && !step->main.fallback)
    return refuse_missing(option, &step->main, error);
  if (!locate_value(parser->command, parser->next - 1, &step->main, &main, error))
    return false;
  Clause *clause = &parser->clauses[parser->clause_count++];
  *clause =
      (Clause){.step = step, .word = word, .option = option, .main = main, .keys = parser->next};
  while (take_word(parser, word_is_key))
    clause->key_count++;
  return true;
}

// For a key after a recipe, which is none of its parameters and suits no step.
static bool refuse_parameter(const Word *key, Error *error) {
  return refuse(error, "%s: unknown parameter; the recipe declares %s", key->text, key->declared);
}

// These two are for the word that was taken last.
static bool refuse_stray_key(const Parser *parser, const char *word, Error *error) {
  const Word *before = parser->next - parser->first > 1 ? parser->next - 2 : NULL;
  if (parser->next[-1].declared)
    return refuse_parameter(parser->next - 1, error);
  if (before && before->recipe && before->recipe != parser->next[-1].recipe)
    return refuse(error, "%s: a key must follow its step, and %s:%d ends with a setting", word,
                  before->recipe, before->line);
  return refuse(error, "%s: a key must follow its step, with no setting between", word);
}

static bool refuse_unexpected(const Parser *parser, const char *word, Error *error) {
  const char *before = parser->next - parser->first > 1 ? parser->next[-2].text : "";
  const size_t length = strlen(before);
  const Clause *last = parser->clause_count ? &parser->clauses[parser->clause_count - 1] : NULL;
  if (last && last->step == &step_math && last->main == before)
    return refuse(error, "unexpected word \"%s\"; put a formula with spaces in quotes", word);
  if ((length && strchr(",:=", before[length - 1])) || (length && *word && strchr(",:", *word)))
    return refuse(error, "unexpected word \"%s\"; if it belongs to \"%s\", leave out the space",
                  word, before);
  return refuse(error, "unexpected word \"%s\"%s", word,
                format_of_path(word) ? "; to write that file, put -o before it" : "");
}

static bool read_option(Parser *parser, Error *error) {
  const char *word = take_word(parser, NULL);
  if (typographic_fault(word))
    return refuse(error, "%s: %s", word, typographic_fault(word));
  if (word_is_key(word_typed(parser->next - 1)))
    return refuse_stray_key(parser, word, error);
  if (!word_is_option(word_typed(parser->next - 1)))
    return refuse_unexpected(parser, word, error);
  const size_t length = strcspn(word, "=");
  const char *value = word[length] ? word + length + 1 : NULL;
  const char *option = arena_text(&parser->command->arena, word, length);
  if (!option)
    return fail_memory(error);
  if (option_setting(option))
    return read_setting(parser, option_setting(option), option, value, error);
  if (option_step(option))
    return read_clause(parser, option_step(option), option, value, error);
  return option_refuse_unknown(option, error);
}

static bool has_key(const Clause *clause, const char *name) {
  for (int i = 0; i < clause->key_count; i++)
    if (word_is_key_for(clause->keys[i].text, name))
      return true;
  return false;
}

static bool writes_file(const Clause *clause) {
  return clause->step == &step_output ||
         (clause->step->output_key && has_key(clause, clause->step->output_key));
}

static int count_clauses(const Parser *parser, const Step *step) {
  int count = 0;
  for (int i = 0; i < parser->clause_count; i++)
    count += parser->clauses[i].step == step;
  return count;
}

// Adds what a command may leave unsaid: where a leading -o belongs, the first noise, and something
// for --bench to encode.
static bool complete_clauses(Parser *parser, Error *error) {
  Clause *clauses = parser->clauses;
  if (count_clauses(parser, &step_output) == 1 && clauses[0].step == &step_output) {
    const Clause output = clauses[0];
    memmove(clauses, clauses + 1, (size_t)(parser->clause_count - 1) * sizeof(Clause));
    clauses[parser->clause_count - 1] = output;
  }
  if (parser->clause_count == 0 || clauses[0].step->role != STEP_SOURCE) {
    memmove(clauses + 1, clauses, (size_t)parser->clause_count++ * sizeof(Clause));
    clauses[0] = (Clause){.step = &step_noise, .option = "--noise"};
    parser->command->job.implied_noise = true;
  }
  Command *command = parser->command;
  bool asked = false;
  for (int i = 0; i < parser->clause_count; i++)
    asked |= writes_file(&clauses[i]);
  if (command->settings.bench && !asked &&
      clauses[parser->clause_count - 1].step->role != STEP_SINK) {
    clauses[parser->clause_count++] =
        (Clause){.step = &step_output, .option = "-o", .main = NULL_DEVICE};
  }
  command->only_timed = command->settings.bench && !asked;
  for (int i = 0; i < parser->clause_count; i++)
    if (asked || clauses[i].step->role == STEP_SINK)
      return true;
  return refuse(error, "nothing to write or report; add -o FILE or --stats, as in\n\n"
                       "    gpunoise --size 2048 --octaves 6 -o out.png\n\n"
                       "gpunoise --help has more");
}

// Puts a file that is to be written beneath --out-dir.
static bool locate_output(Command *command, const Param *param, const char **value, Error *error) {
  const char *folder = command->settings.out_dir;
  if (!folder || param->type != &param_file || !**value || strcmp(*value, "-") == 0 ||
      path_is_absolute(*value))
    return true;
  *value = arena_format(&command->arena, "%s%s%s", folder, *path_name(folder) ? "/" : "", *value);
  return *value ? true : fail_memory(error);
}

static bool read_key(Command *command, const Step *step, const Word *word, void *options,
                     Error *error) {
  const char *text = word->text;
  Line known = {0};
  for (const Param *key = step->keys; key && key->name; key++) {
    if (word_is_key_for(text, key->name)) {
      const Param param = describe_key(key);
      const char *value = text + strlen(key->name) + 1;
      if (!locate_value(command, word, &param, &value, error) ||
          !locate_output(command, &param, &value, error))
        return false;
      return param_parse(&param, value, options, error);
    }
    line_add_item(&known, ", ", key->name);
  }
  if (step->other_key)
    return step->other_key(options, text, word_home(word), error);
  if (step->main.name && word_is_key_for(text, step->main.name))
    return refuse(error, "that is no key; write it as --%s %s", step->name, strchr(text, '=') + 1);
  return known.text[0] ? refuse(error, "unknown key; the keys are %s", known.text)
                       : refuse(error, "this step has no keys");
}

static bool set_default(const Param *param, const Settings *settings, void *options, Error *error) {
  if (!param->setting)
    return param->fallback ? param_parse(param, param->fallback, options, error) : true;
  const Param *setting = &setting_named(param->name)->param;
  memcpy((char *)options + param->offset, (const char *)settings + setting->offset,
         setting->type->size);
  return true;
}

// Adds to the message when a wrong value is a choice of one of the keys.
static void suggest_key(const Step *step, const char *value, Error *error) {
  int choice = 0;
  for (const Param *key = step->keys; key && key->name; key++)
    if (key->choices && param_choice.parse(key, value, &choice)) {
      error_set(error, STATUS_USAGE, "%s; did you mean %s=%s?", error->message, key->name, value);
      return;
    }
}

static bool name_step(const Clause *clause, Arena *arena, StepName *name, Error *error) {
  Line label = {0}, origin = {0};
  line_add(&label, "%s", clause->option);
  if (clause->main)
    line_add(&label, " %s", *clause->main ? clause->main : "\"\"");
  // A formula is shown in full only where it is at fault.
  if (clause->step == &step_math && strlen(label.text) > LONGEST_LABEL) {
    size_t length = 0;
    while (length < LONGEST_LABEL - 3)
      length += (size_t)larger((int64_t)utf8_length(label.text + length), 1);
    label.text[length] = 0;
    line_add(&label, "...");
  }
  name->label = arena_string(arena, label.text);
  if (clause->word.recipe) {
    line_add(&origin, "%s:%d", clause->word.recipe, clause->word.line);
    name->origin = arena_string(arena, origin.text);
  }
  if (!name->label || (clause->word.recipe && !name->origin))
    return fail_memory(error);
  return true;
}

// A key after a recipe goes to its last step, which whoever wrote the key may not know.
static bool blame_key(const Clause *clause, const StepName *step, const Word *key, Error *error) {
  if (step->origin && key->recipe != clause->word.recipe)
    error_prefix(error, "%s goes to the step before it, which is %s at %s", key->text, step->label,
                 step->origin);
  else
    error_prefix(error, "%s %s", step->label, key->text);
  if (key->declared)
    error_prefix(error, "%.*s is none of the recipe's parameters, which are %s",
                 (int)strcspn(key->text, "="), key->text, key->declared);
  return blame_origin(key, error);
}

static bool build_step(const Clause *clause, Command *command, JobStep *built, Error *error) {
  const Step *step = clause->step;
  void *options = arena_alloc(&command->arena, 1, step->options_size);
  if (!options)
    return fail_memory(error);
  *built = (JobStep){.step = step, .options = options};
  if (!name_step(clause, &command->arena, &built->name, error))
    return false;
  const char *label = built->name.label;

  const char *main = clause->main ? clause->main : step->main.fallback;
  if (main && !locate_output(command, &step->main, &main, error))
    return false;
  if (main && !param_parse(&step->main, main, options, error)) {
    suggest_key(step, main, error);
    error_prefix(error, "%s", label);
    return blame_origin(&clause->word, error);
  }
  for (const Param *key = step->keys; key && key->name; key++)
    if (!set_default(key, &command->settings, options, error))
      return false;
  for (int i = 0; i < clause->key_count; i++)
    if (!read_key(command, step, &clause->keys[i], options, error))
      return blame_key(clause, &built->name, &clause->keys[i], error);
  for (const Param *key = step->keys; key && key->name; key++)
    if (key->required && !has_key(clause, key->name)) {
      error_set(error, STATUS_USAGE, "%s needs %s=%s", label, key->name, key->placeholder);
      return blame_origin(&clause->word, error);
    }
  return true;
}

static bool build_job(Parser *parser, Error *error) {
  Command *command = parser->command;
  Job *job = &command->job;
  job->steps = arena_alloc(&command->arena, (size_t)parser->clause_count, sizeof(JobStep));
  if (!job->steps)
    return fail_memory(error);
  for (; job->step_count < parser->clause_count; job->step_count++)
    if (!build_step(&parser->clauses[job->step_count], command, &job->steps[job->step_count],
                    error))
      return false;
  return true;
}

// The command's arena gets copies of the words and the list of recipes.
static bool take_expansion(Parser *parser, const Expansion *expansion, Error *error) {
  enum { IMPLIED_CLAUSES = 2 };
  Command *command = parser->command;
  const int64_t words = (int64_t)(expansion->words.size / sizeof(Word));
  parser->next = arena_copy(&command->arena, expansion->words.data, expansion->words.size);
  parser->clauses = arena_alloc(
      &command->arena, (size_t)smaller(words, MAX_STEPS) + IMPLIED_CLAUSES, sizeof(Clause));
  command->recipes = arena_copy(&command->arena, expansion->files.data, expansion->files.size);
  if (!parser->next || !parser->clauses || !command->recipes)
    return fail_memory(error);
  parser->first = parser->next;
  parser->end = parser->next + words;
  command->recipe_count = (int)(expansion->files.size / sizeof(const char *));
  return true;
}

// A sweep that changes no job, or only its folder while recipes offer parameters, is misspelt.
// Those beside --batch may be meant for other lines.
static bool check_sweeps(const Command *command, const Expansion *expansion, Error *error) {
  for (const Parameter *swept = expansion->swept; swept; swept = swept->next) {
    const bool is_inherited = command->outer && parameter_named((Parameter *)command->outer->swept,
                                                                swept->name, strlen(swept->name));
    if (is_inherited || swept->fills_other || (swept->fills_folder && !expansion->declared))
      continue;
    if (parameter_named(expansion->declared, swept->name, strlen(swept->name)))
      return refuse(error, "--sweep %s changes nothing, since %s= after the recipe sets it",
                    swept->name, swept->name);
    if (expansion->declared)
      return refuse(error, "--sweep %s: unknown parameter; those declared are %s", swept->name,
                    parameter_names(expansion->declared).text);
    return refuse(error, "--sweep %s: no recipe declares it, and no word has {%s}", swept->name,
                  swept->name);
  }
  return true;
}

static bool read_words(Parser *parser, Error *error) {
  Command *command = parser->command;
  Expansion expansion = {0};
  bool done = expand_script(command->script, command->variant, &command->arena, &expansion, error);
  command->notices = expansion.notices;
  command->swept = expansion.swept;
  if (done)
    done = take_expansion(parser, &expansion, error);
  while (done && parser->next < parser->end)
    done = read_option(parser, error) || blame_origin(parser->next - 1, error);
  if (done && command->variant == 0 && !command->settings.batch)
    done = check_sweeps(command, &expansion, error);
  buffer_free(&expansion.words);
  buffer_free(&expansion.files);
  return done;
}

static bool check_beside_batch(const Parser *parser, Error *error) {
  if (parser->command->settings.bench)
    return refuse(error, "--bench times one job, so it cannot go with --batch");
  if (parser->clause_count == 0)
    return true;
  error_set(error, STATUS_USAGE,
            "%s: beside --batch there may be only settings; steps go in its lines",
            parser->clauses[0].option);
  return blame_origin(&parser->clauses[0].word, error);
}

// The environment counts only where no setting says where to run.
static bool choose_backend(Command *command, Error *error) {
  Settings *settings = &command->settings;
  const char *backend = getenv("GPUNOISE_BACKEND");
  if (!settings->names_backend) {
    settings->machine.backend = BACKEND_AUTO;
    if (backend && *backend && !machine_names_gl(&settings->machine) &&
        !param_parse(&setting_named("backend")->param, backend, settings, error))
      return blame(error, "GPUNOISE_BACKEND=%s", backend);
  }
  command->job.machine = settings->machine;
  return true;
}

// `outer` gives the defaults, and may be NULL.
static bool parse_script(const Command *outer, Command *command, Error *error) {
  Settings *settings = &command->settings;
  if (outer) {
    *settings = outer->settings;
    settings->batch = settings->depfile = NULL;
    settings->shard = (Shard){0};
  }
  for (const Setting *setting = settings_table; !outer && setting->param.name; setting++)
    if (!set_default(&setting->param, settings, settings, error))
      return false;

  Parser parser = {.command = command};
  if (!read_words(&parser, error))
    return false;
  SeedWalk seeds = walk_seeds(settings->seeds);
  next_seed(&seeds, &settings->picture.seed);
  command->job.picture = settings->picture;
  if (settings->help || settings->version)
    return true;
  if (!choose_backend(command, error))
    return false;
  if (settings->info)
    return true;
  if (settings->batch)
    return check_beside_batch(&parser, error);
  if (!complete_clauses(&parser, error))
    return false;
  return build_job(&parser, error);
}

bool parse_command(const Word *words, int count, const Command *outer, Command *command,
                   Error *error) {
  command->outer = outer;
  command->script = arena_copy(&command->arena, &(Script){words, count}, sizeof(Script));
  if (!command->script)
    return fail_memory(error);
  if (outer)
    command->script->variations = outer->script->variations;
  return parse_script(outer, command, error);
}

static bool same_text(const char *a, const char *b) {
  return a == b || (a && b && strcmp(a, b) == 0);
}

static bool check_shared_settings(const Settings *first, const Settings *other, Error *error) {
  const char *changed =
      !same_text(first->depfile, other->depfile) ? "--depfile"
      : !same_text(first->batch, other->batch)   ? "--batch"
      : first->shard.index != other->shard.index || first->shard.count != other->shard.count
          ? "--shard"
          : NULL;
  if (changed)
    return refuse(error, "one %s covers all the jobs, so a sweep cannot change it", changed);
  return true;
}

const Command *command_variant(const Command *first, int64_t variant, Command *storage,
                               Error *error) {
  if (variant == 0)
    return first;
  // The outer command's sweeps come first. Its variant lives in this one's arena.
  Command outer_storage = {0};
  const Command *outer = first->outer;
  if (outer)
    outer = command_variant(outer, variant / (command_variants(first) / command_variants(outer)),
                            &outer_storage, error);
  *storage = (Command){.outer = first->outer,
                       .script = first->script,
                       .variant = variant,
                       .arena = outer_storage.arena};
  if (first->outer && !outer)
    return NULL;
  if (parse_script(outer, storage, error) &&
      check_shared_settings(&first->settings, &storage->settings, error))
    return storage;
  (void)blame_variant(storage, error);
  return NULL;
}

bool blame_variant(const Command *command, Error *error) {
  if (command->swept)
    error_prefix(error, "%s", parameter_values(command->swept).text);
  return false;
}

void command_free(Command *command) {
  if (command->script && command->variant == 0)
    arena_free(&command->script->arena);
  arena_free(&command->arena);
}
