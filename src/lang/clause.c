#include "lang/clause.h"

#include <string.h>

#include "base/utf8.h"
#include "lang/advice.h"
#include "lang/option.h"
#include "lang/recipe_file.h"
#include "os/path.h"
#include "steps/steps.h"

enum { LONGEST_LABEL = 48 };

bool clause_has_key(const Clause *clause, const char *name) {
  for (int i = 0; i < clause->key_count; i++)
    if (word_is_key_for(clause->keys[i].text, name))
      return true;
  return false;
}

bool locate_value(Command *command, const Word *word, const Param *param, const char **value,
                  Error *error) {
  int choice = 0;
  if (!param_is_path(param) || !*value)
    return true;
  if (param->choices && param_choice.parse(param, *value, &choice))
    return true;
  *value = locate_file(command->storage, word, *value, param->type == &param_input,
                       &command->expansion.notices, &command->arena, error);
  return *value != NULL;
}

// Prefixes the relative path of an output with --out-dir.
static bool locate_output(Command *command, const Param *param, const char **value, Error *error) {
  const char *folder = command->settings.out_dir;
  if (!folder || param->type != &param_file || !*value || !**value || strcmp(*value, "-") == 0 ||
      path_is_absolute(*value) || path_is_null(*value))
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

bool set_default(const Param *param, const Settings *settings, void *options, Error *error) {
  if (!param->setting)
    return param->fallback ? param_parse(param, param->fallback, options, error) : true;
  const Param *setting = &setting_named(param->name)->param;
  memcpy((char *)options + param->offset, (const char *)settings + setting->offset,
         setting->type->size);
  return true;
}

// If the invalid value is one of a key's choices, suggests that key.
static void suggest_key(const Step *step, const char *value, Error *error) {
  int choice = 0;
  for (const Param *key = step->keys; key && key->name; key++)
    if (key->choices && param_choice.parse(key, value, &choice)) {
      error_set(error, STATUS_USAGE, "%s; did you mean %s=%s?", error->message, key->name, value);
      return;
    }
}

static bool name_step(const Clause *clause, Arena *arena, StepName *name, Error *error) {
  Line label = {0};
  line_add(&label, "%s", clause->option);
  if (clause->main)
    line_add(&label, " %s", *clause->main ? clause->main : "\"\"");
  // A long formula, path or text is shortened here. An error within it quotes it separately.
  if (!param_is_path(&clause->step->main) && strlen(label.text) > LONGEST_LABEL) {
    size_t length = 0;
    while (length < LONGEST_LABEL - 3)
      length += (size_t)larger((int64_t)utf8_length(label.text + length), 1);
    label.text[length] = 0;
    line_add(&label, "...");
  }
  name->label = arena_string(arena, label.text);
  if (clause->word.recipe) {
    Error origin;
    origin.status = STATUS_DONE;
    origin.message[0] = 0;
    (void)blame_origin(&clause->word, &origin);
    name->origin = arena_text(arena, origin.message, strlen(origin.message) - strlen(": "));
  }
  if (!name->label || (clause->word.recipe && !name->origin))
    return fail_memory(error);
  return true;
}

// Explains an invalid key. A key after --recipe FILE goes to the recipe's last step, which the user
// may not know, so the message names that step.
static bool blame_key(const Command *command, const Clause *clause, const StepName *step,
                      const Word *key, Error *error) {
  const bool is_own = advise_key(clause->step, key, &(Error){0});
  const Job *job = &command->job;
  if (!is_own && (advise_parameter(command->expansion.declared, key, error) ||
                  (!key->declared && job->step_count > 0 &&
                   advise_key(job->steps[job->step_count - 1].step, key, error))))
    return blame_origin(key, error);
  error_set(error, error->status, "%s%s", error->message, advise_definition(key));
  if (step->origin && key->recipe != clause->word.recipe)
    error_prefix(error, "%s goes to the step before it, which is %s at %s", key->text, step->label,
                 step->origin);
  else
    error_prefix(error, "%s %s", step->label, key->text);
  if (key->declared && !is_own)
    error_prefix(error, "%.*s is none of the recipe's parameters, which are %s",
                 (int)strcspn(key->text, "="), key->text, key->declared);
  return blame_origin(key, error);
}

static bool has_derived_path(const Clause *clause, const Settings *settings) {
  const char *key = clause->step->output_key;
  for (int i = 0; key && i < clause->key_count; i++)
    if (word_is_key_for(clause->keys[i].text, key) && clause->keys[i].typed)
      return true;
  return settings->out_dir ||
         (!key && clause->main && (clause->main_is_filled || name_has_map(clause->main)));
}

// A called recipe writes no file.
static bool is_passed_over(const Clause *clause, const Word *key) {
  const char *output_key = clause->step->output_key;
  return clause->word.caller && output_key && word_is_key_for(key->text, output_key);
}

bool clause_build(const Clause *clause, Command *command, JobStep *built, Error *error) {
  const Step *step = clause->step;
  void *options = arena_alloc(&command->arena, 1, step->options_size);
  if (!options)
    return fail_memory(error);
  *built =
      (JobStep){step, options, .has_derived_path = has_derived_path(clause, &command->settings),
                .inner_steps = clause->inner_clauses};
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
    if (!set_default(key, clause->settings, options, error))
      return false;
  for (int i = 0; i < clause->key_count; i++)
    if (!is_passed_over(clause, &clause->keys[i]) &&
        !read_key(command, step, &clause->keys[i], options, error))
      return blame_key(command, clause, &built->name, &clause->keys[i], error);
  for (const Param *key = step->keys; key && key->name; key++)
    if (key->required && !clause_has_key(clause, key->name))
      return refuse_at(&clause->word, error, "%s needs %s=%s", label, key->name, key->placeholder);
  return true;
}
