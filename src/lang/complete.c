// Adds the steps that a command implies, checks its outputs, and builds its job.
#include <string.h>

#include "lang/parser.h"
#include "os/path.h"
#include "steps/files/call.h"
#include "steps/steps.h"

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

void complete_call(Parser *parser, int first) {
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

bool build_job(Parser *parser, Error *error) {
  if (!complete_clauses(parser, error))
    return false;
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
