// Reads each statement as a setting or a step, and explains the words that are neither.
#include <string.h>

#include "lang/advice.h"
#include "lang/option.h"
#include "lang/parser.h"
#include "steps/files/call.h"
#include "steps/steps.h"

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

static void note_size(Parser *parser) {
  const Size size = parser->settings->picture.size;
  const char *recipe = parser->next[-1].recipe;
  if (!recipe)
    parser->typed_size = size;
  const bool overrides = parser->typed_size.width > 0 && !size_equals(size, parser->typed_size);
  parser->sizing_recipe = overrides ? recipe : NULL;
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
  if (setting == setting_named("size") && !is_in_call(parser))
    note_size(parser);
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

bool set_default_settings(Settings *settings, Error *error) {
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    if (!set_default(&setting->param, settings, settings, error))
      return false;
  return true;
}

// A called recipe has settings of its own, which start from the defaults.
static bool read_call(Parser *parser, Program program, Error *error) {
  Parser inner = *parser;
  inner.step_count = 0;
  inner.settings = arena_alloc(&parser->command->arena, 1, sizeof(Settings));
  if (!inner.settings)
    return fail_memory(error);
  if (!set_default_settings(inner.settings, error) || !read_program(&inner, program, error))
    return false;
  complete_call(&inner, parser->clause_count);
  parser->clause_count = inner.clause_count;
  return true;
}

bool read_program(Parser *parser, Program program, Error *error) {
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
