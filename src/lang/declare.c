// --param: chooses the value of a parameter, and adds it to its recipe's.
#include <string.h>

#include "lang/expander.h"
#include "lang/option.h"
#include "lang/parameter_type.h"
#include "steps/files/call.h"

enum { MAX_PARAMETERS = 256 };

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
    if (!is_call(inclusion) && !fill_word(scope_of(expander, inclusion->outer), NULL, &key, error))
      return false;
    parameter->key = key.text;
    parameter->value = key;
    parameter->value.text += length + 1;
  }
  const bool sees_sweeps = inclusion->calls == (is_call(inclusion) ? 1 : 0);
  Parameter *swept = parameter_named(expander->expansion->swept, parameter->name, length);
  // The {name} and {dir} of --each set no parameter, since the user did not choose those names.
  *is_given = parameter->key || (swept && sees_sweeps && !swept->is_implied);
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
    if (is_key && !fill_word(scope_of(expander, inclusion), NULL, &word, error))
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
         append_word(expander, inclusion, (Word){"--param", option->recipe, option->line}) &&
         append_word(expander, inclusion, setting);
}

bool declare_parameter(Expander *expander, Inclusion *inclusion, const Statement *statement) {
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
  if (!fill_word(scope_of(expander, inclusion), NULL, value, error) ||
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
