#include "lang/parameter_type.h"

#include <string.h>

#include "lang/option.h"

bool is_type_key(const char *word) {
  return word_is_key_for(word, "range") || word_is_key_for(word, "choices") ||
         word_is_key_for(word, "type");
}

bool declare_help(const Word *word, Parameter *parameter, Error *error) {
  parameter->help = word->text;
  if (!word_is_key(word->text) || strchr(word->text, ' '))
    return true;
  return refuse(error,
                "%s would be the help of --param %s; give each parameter its own --param, and put "
                "a step's keys right after the step",
                word->text, parameter->name);
}

static bool read_range(const char *text, Parameter *parameter, Error *error) {
  static const Param range = {"range", &param_range, 0, -MAX_VALUE, MAX_VALUE};
  parameter->has_range = true;
  if (strstr(text, "..") && param_range.parse(&range, text, &parameter->range) &&
      parameter->range.from <= parameter->range.to)
    return true;
  return refuse(error, "must be two numbers, the lower first, as in range=0..1");
}

static bool read_choices(const char *text, Parameter *parameter, Arena *arena, Error *error) {
  size_t count = 1;
  for (const char *at = text; *at; at++)
    count += *at == ',';
  const char **choices = arena_alloc(arena, count + 1, sizeof *choices);
  if (!choices)
    return fail_memory(error);
  for (size_t i = 0; i < count; text += strlen(choices[i++]) + 1) {
    choices[i] = arena_text(arena, text, strcspn(text, ","));
    if (!choices[i])
      return fail_memory(error);
    if (!*choices[i])
      return refuse(error, "must be words with commas between them, as in choices=up,down");
  }
  parameter->choices = choices;
  return true;
}

bool declare_type(const char *key, Parameter *parameter, Arena *arena, Error *error) {
  static const char *const names[] = {PARAMETER_TYPES, NULL};
  static const Param types = {"type", &param_choice, .choices = names};
  const char *text = strchr(key, '=') + 1;
  int type = word_is_key_for(key, "range") ? TYPE_NUMBER : TYPE_CHOICE;
  const bool good = word_is_key_for(key, "type") ? param_parse(&types, text, &type, error)
                    : type == TYPE_NUMBER        ? read_range(text, parameter, error)
                                                 : read_choices(text, parameter, arena, error);
  if (!good)
    return blame(error, "--param %s: %s", parameter->name, key);
  if (parameter->is_typed && parameter->type != (ParameterType)type)
    return refuse(error, "--param %s: %s does not go with its type, which is %s", parameter->name,
                  key, names[parameter->type]);
  parameter->type = (ParameterType)type;
  parameter->is_typed = true;
  return true;
}

static Param describe(const Parameter *parameter) {
  static const ParamType *const types[] = {&param_real, &param_colour, &param_choice, &param_image};
  const Range range = parameter->has_range ? parameter->range : (Range){-MAX_VALUE, MAX_VALUE};
  return (Param){parameter->name, types[parameter->type], 0, range.from,
                 range.to,        parameter->choices};
}

// Room for a value of any of the types.
typedef union {
  double number;
  float colour[3];
  int choice;
  const char *image;
} AnyValue;

void guess_type(Parameter *parameter) {
  if (parameter->is_typed)
    return;
  for (parameter->type = TYPE_NUMBER; parameter->type <= TYPE_COLOUR; parameter->type++) {
    const Param param = describe(parameter);
    if (param.type->parse(&param, parameter->value.text, &(AnyValue){0}))
      return;
  }
  parameter->type = TYPE_TEXT;
}

bool parameter_check_value(const Parameter *parameter, Error *error) {
  if (!parameter->is_typed || parameter->type == TYPE_TEXT)
    return true;
  if (parameter->type == TYPE_CHOICE && !parameter->choices)
    return refuse(error, "--param %s: type=choice needs choices=", parameter->name);
  const Param param = describe(parameter);
  if (param_parse(&param, parameter->value.text, &(AnyValue){0}, error))
    return true;
  if (parameter->type == TYPE_NUMBER && !parameter->has_range)
    error_set(error, STATUS_USAGE, "must be a plain number");
  return blame(error, "%s=%s", parameter->name, parameter->value.text);
}

Line parameter_allowed(const Parameter *parameter) {
  Line allowed = {0};
  if (parameter->has_range || parameter->choices || parameter->type == TYPE_IMAGE) {
    const Param param = describe(parameter);
    param_describe(&param, &allowed);
  }
  return allowed;
}
