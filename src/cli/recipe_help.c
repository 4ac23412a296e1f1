#include "cli/recipe_help.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/utf8.h"
#include "cli/console.h"
#include "cli/page.h"
#include "lang/library.h"
#include "lang/parameter_type.h"
#include "lang/recipe_file.h"
#include "lang/recipe_search.h"

static Line escaped(const char *text) {
  Line line;
  escape_controls(text, line.text, sizeof line.text);
  return line;
}

// ---- A recipe's parameters ----

static bool print_parameter_as_json(const Parameter *parameter, Error *error) {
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
  return print_json(stdout, object, error);
}

static void print_parameter(const Parameter *parameter) {
  const Line allowed = parameter_allowed(parameter);
  Line term = {0}, text = {0};
  line_add(&term, "%s=%s", parameter->name, parameter->value.text);
  line_add(&text, "%s", parameter->help ? parameter->help : "");
  if (allowed.text[0])
    line_add(&text, "%s(%s)", text.text[0] ? " " : "", allowed.text);
  print_entry((HelpEntry){escaped(term.text), escaped(text.text)});
}

static void print_parameters(const char *name, const ReadRecipe *recipe, const Parameter *list) {
  if (*recipe->about) {
    print_wrapped(0, escaped(recipe->about).text);
    putchar('\n');
  }
  if (list)
    print_escaped("Parameters, to set as NAME=VALUE after --call %s or --recipe %s, or with "
                  "--sweep:\n",
                  name, name);
  else
    print_escaped("%s declares no parameters.\n", name);
  for (; list; list = list->next)
    print_parameter(list);
  if (is_library_path(recipe->path))
    print_escaped("\nIt is in the library; --list %s prints it.\n", name);
  else if (strcmp(recipe->path, name) != 0)
    print_escaped("\nIt is the file %s.\n", recipe->path);
}

bool print_recipe_help(const Storage *storage, const char *name, bool as_json, Error *error) {
  const Word words[] = {{"--recipe"}, {name}};
  Script script = {.storage = storage};
  Expansion expansion = {0};
  const ReadRecipe *recipe =
      read_recipe(&script, &words[1], &expansion.notices, &script.arena, error);
  bool good = recipe && program_parse(words, COUNT(words), &script.arena, &script.program, error) &&
              expand_script(&script, 0, &script.arena, &expansion, error);
  if (good && !as_json)
    print_parameters(name, recipe, expansion.declared);
  for (const Parameter *next = expansion.declared; good && as_json && next; next = next->next)
    good = print_parameter_as_json(next, error);
  script_free(&script);
  return good;
}

// ---- The library ----

static bool list_recipe(const LibraryRecipe *recipe, bool as_json, Error *error) {
  const char *kind = library_is_part(recipe) ? "part" : "material";
  Line about = recipe_about((const char *)recipe->text);
  char *stop = strstr(about.text, ". ");
  if (stop)
    stop[1] = 0;
  if (!as_json) {
    printf("%-14s %-9s %s\n", library_name(recipe).text, kind, about.text);
    return true;
  }
  cJSON *object = json_new_object();
  json_add_text(object, "name", library_name(recipe).text);
  json_add_text(object, "kind", kind);
  json_add_text(object, "help", about.text);
  return print_json(stdout, object, error);
}

static bool print_recipe(const char *name, Error *error) {
  const LibraryRecipe *recipe = library_find(name);
  if (recipe) {
    fputs((const char *)recipe->text, stdout);
    return true;
  }
  const Line nearest = nearest_library_name(name);
  return refuse(error, "--list %s: the library has no such recipe%s%s%s", name,
                nearest.text[0] ? "; did you mean " : "", nearest.text, nearest.text[0] ? "?" : "");
}

bool print_library(const char *name, bool as_json, Error *error) {
  if (name)
    return print_recipe(name, error);
  for (int are_parts = 0; are_parts <= 1; are_parts++)
    for (const LibraryRecipe *recipe = library_recipes; recipe->path; recipe++)
      if (library_is_part(recipe) == are_parts && !list_recipe(recipe, as_json, error))
        return false;
  return true;
}
