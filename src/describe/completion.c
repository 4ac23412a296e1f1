// Generates the tables of options, keys and values that the shell completions use.
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "describe/describe.h"
#include "lang/library.h"
#include "lang/settings.h"
#include "steps/steps.h"

static void put_quoted(FILE *to, const char *text) {
  fputc('"', to);
  for (; *text; text++)
    fprintf(to, "%s%c", strchr("\"$\\`", *text) ? "\\" : "", *text);
  fputc('"', to);
}

// Writes one WORD:MEANING item of a shell array.
PRINTF_LIKE(2) static void put_item(FILE *to, const char *format, ...) {
  Line item;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(item.text, sizeof item.text, format, arguments);
  va_end(arguments);
  fputs("\n    ", to);
  put_quoted(to, item.text);
}

static bool accepts(const Param *param, const char *text) {
  void *value = calloc(1, param->type->size);
  const bool valid = value && param->type->parse(param, text, value);
  free(value);
  return valid;
}

// Some types, such as the ramp with its presets, list their values only in their description. This
// collects the words of the description that the type accepts, unless it accepts any word.
static Line described_values(const Param *param) {
  Line values = {0}, sentence = {0};
  if (accepts(param, "anything"))
    return values;
  param_describe(param, &sentence);
  char *rest = NULL;
  for (char *word = strtok_r(sentence.text, " ,;()", &rest); word;
       word = strtok_r(NULL, " ,;()", &rest))
    if ((isalpha((unsigned char)*word) || strcmp(param->name, "depth") == 0) &&
        accepts(param, word))
      line_add_item(&values, " ", word);
  return values;
}

static Line values_of(const Param *param) {
  Line values = {0};
  if (param->type == &param_flag)
    line_add(&values, "0 1");
  else if (param->choices)
    for (const char *const *choice = param->choices; *choice; choice++)
      line_add_item(&values, " ", *choice);
  else
    values = described_values(param);
  return values;
}

static void put_library(FILE *to) {
  for (const LibraryRecipe *recipe = library_recipes; recipe->path; recipe++)
    fprintf(to, "%s ", library_name(recipe).text);
}

static void put_recipes(FILE *to, const char *kind) {
  fprintf(to, " kind=%s values=\"", kind);
  put_library(to);
  fputc('"', to);
}

static void put_value(FILE *to, const Param *param) {
  if (param == &step_call.main || param == &setting_named("recipe")->param) {
    put_recipes(to, "recipe");
    return;
  }
  const bool names_image =
      param->type == &param_image || (param->type == &param_name && !setting_named(param->name));
  fprintf(to, " kind=%s values=", param_is_path(param) ? "file" : names_image ? "image" : "word");
  put_quoted(to, values_of(param).text);
}

static void put_pattern(FILE *to, const char *name, char letter) {
  fprintf(to, "  --%s", name);
  if (letter)
    fprintf(to, " | -%c", letter);
  fputc(')', to);
}

static void put_topics(FILE *to) {
  fputs(" kind=word values=\"all ", to);
  put_library(to);
  for (const Step *const *step = steps; *step; step++)
    fprintf(to, "%s ", (*step)->name);
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    fprintf(to, "%s%s", setting == settings_table ? "" : " ", setting->param.name);
  fputc('"', to);
}

static void put_setting(FILE *to, const Setting *setting) {
  put_pattern(to, setting->param.name, setting->letter);
  if (strcmp(setting->param.name, "help") == 0)
    put_topics(to);
  else if (strcmp(setting->param.name, "list") == 0)
    put_recipes(to, "word");
  else if (!setting->implied)
    put_value(to, &setting->param);
  fputs(" ;;\n", to);
}

static void put_step(FILE *to, const Step *step) {
  put_pattern(to, step->name, step->letter);
  fprintf(to, " step='%s'%s", step->name, step->main.fallback ? " optional=1" : "");
  if (step->main.name)
    put_value(to, &step->main);
  fputs(" ;;\n", to);
  if (!step->keys)
    return;
  fprintf(to, "  %s:) keys=(", step->name);
  for (const Param *key = step->keys; key->name; key++)
    put_item(to, "%s=:%s", key->name, describe_key(key).help);
  fputs(") ;;\n", to);
  for (const Param *key = step->keys; key->name; key++) {
    const Param param = describe_key(key);
    fprintf(to, "  %s:%s)", step->name, key->name);
    put_value(to, &param);
    fputs(" ;;\n", to);
  }
}

static void put_option(FILE *to, const char *name, char letter, const char *summary) {
  put_item(to, "--%s:%s", name, summary);
  if (letter)
    put_item(to, "-%c:%s", letter, summary);
}

void write_completion_tables(FILE *to) {
  fputs("\n_gpunoise_list_options() {\n  flags=(", to);
  for (const Step *const *step = steps; *step; step++)
    put_option(to, (*step)->name, (*step)->letter, (*step)->summary);
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    put_option(to, setting->param.name, setting->letter, setting->param.help);
  fputs(")\n}\n\n_gpunoise_look_up() {\n  case $1 in\n", to);
  for (const Step *const *step = steps; *step; step++)
    put_step(to, *step);
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    put_setting(to, setting);
  fputs("  esac\n}\n\n", to);
}
