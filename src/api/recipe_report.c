#include "api/recipe_report.h"

#include <stdlib.h>

#include "base/json.h"
#include "lang/parameter_type.h"

bool outline_recipe(RecipeOutline *outline, const char *name, Error *error) {
  Script *script = &outline->script;
  const Word typed[] = {{"--recipe"}, {name}};
  const Word *words = arena_copy(&script->arena, typed, sizeof typed);
  if (!words)
    return fail_memory(error);
  Expansion expansion = {0};
  outline->recipe = read_recipe(script, &words[1], &expansion.notices, &script->arena, error);
  const bool good = outline->recipe &&
                    program_parse(words, COUNT(typed), &script->arena, &script->program, error) &&
                    expand_script(script, 0, &script->arena, &expansion, error);
  outline->parameters = expansion.declared;
  return good;
}

static void add_parameter(Text *lines, const Parameter *parameter) {
  static const char *const types[] = {PARAMETER_TYPES};
  const char *value = parameter->value.text;
  cJSON *object = json_new_object();
  json_add_text(object, "name", parameter->name);
  if (parameter->type == TYPE_NUMBER)
    cJSON_AddNumberToObject(object, "default", strtod(value, NULL));
  else
    json_add_text(object, "default", value);
  json_add_text(object, "type", types[parameter->type]);
  json_add_text(object, "help", parameter->help ? parameter->help : "");
  if (parameter->has_range) {
    cJSON_AddNumberToObject(object, "min", parameter->range.from);
    cJSON_AddNumberToObject(object, "max", parameter->range.to);
  }
  cJSON *choices = parameter->choices ? cJSON_AddArrayToObject(object, "choices") : NULL;
  for (const char *const *choice = parameter->choices; choice && *choice; choice++)
    json_append(choices, json_text(*choice));
  json_add_line(lines, object);
}

bool report_parameters(Text *lines, const Storage *storage, const char *name, Error *error) {
  RecipeOutline outline = {{.storage = storage}};
  const bool good = outline_recipe(&outline, name, error);
  for (const Parameter *next = outline.parameters; good && next; next = next->next)
    add_parameter(lines, next);
  script_free(&outline.script);
  if (!lines->failed)
    return good;
  buffer_free(&lines->buffer);
  return fail_memory(error);
}
