#include "cli/recipe_help.h"

#include <string.h>

#include "api/recipe_report.h"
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
  Text lines = {0};
  RecipeOutline outline = {{.storage = storage}};
  const bool good = as_json ? report_parameters(&lines, storage, name, error)
                            : outline_recipe(&outline, name, error);
  if (good && as_json)
    fputs(text_string(&lines), stdout);
  else if (good)
    print_parameters(name, outline.recipe, outline.parameters);
  buffer_free(&lines.buffer);
  script_free(&outline.script);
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
