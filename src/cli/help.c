#include "cli/help.h"

#include <string.h>

#include "base/utf8.h"
#include "cli/console.h"
#include "lang/command.h"
#include "lang/option.h"
#include "lang/recipe_file.h"
#include "steps/steps.h"

enum { PAGE_WIDTH = 100, TEXT_COLUMN = 34 };

// Prints text with word wrap. The cursor must already be at column `indent`.
static void print_wrapped(int indent, const char *text) {
  for (int column = indent; *text;) {
    const int length = (int)strcspn(text, " ");
    if (column > indent && column + 1 + length > PAGE_WIDTH)
      column = printf("\n%*s", indent, "") - 1;
    column += printf("%s%.*s", column > indent ? " " : "", length, text);
    text += length + strspn(text + length, " ");
  }
  putchar('\n');
}

static void print_entry(HelpEntry entry) {
  if (!entry.text.text[0]) {
    printf("  %s\n", entry.term.text);
    return;
  }
  if (printf("  %-*s ", TEXT_COLUMN - 3, entry.term.text) > TEXT_COLUMN)
    printf("\n%*s", TEXT_COLUMN, "");
  print_wrapped(TEXT_COLUMN, entry.text.text);
}

static Line placeholder(const Param *param) {
  Line line = {0};
  if (param->placeholder)
    line_add(&line, "%s", param->placeholder);
  else if (param->choices)
    for (const char *const *choice = param->choices; *choice; choice++)
      line_add_item(&line, "|", *choice);
  return line;
}

static Line option_term(const char *name, char letter, const Param *value, bool optional) {
  Line term = {0};
  if (letter)
    line_add(&term, "-%c, ", letter);
  line_add(&term, "--%s", name);
  const Line word = placeholder(value);
  if (word.text[0])
    line_add(&term, optional ? " [%s]" : " %s", word.text);
  return term;
}

static Line step_term(const Step *step) {
  return option_term(step->name, step->letter, &step->main, step->main.fallback != NULL);
}

Line step_synopsis(const Step *step) {
  Line usage = step_term(step);
  if (step->keys)
    line_add(&usage, " [key=value ...]");
  return usage;
}

static Line explain(const Param *param, bool with_range) {
  Line text = {0};
  line_add(&text, "%s", param->help);
  if (with_range && !param_is_path(param) && (param->placeholder || !param->choices)) {
    line_add(&text, ": ");
    param_describe(param, &text);
  }
  return text;
}

HelpEntry setting_entry(const Setting *setting, bool with_range) {
  const Param *param = &setting->param;
  HelpEntry entry = {option_term(param->name, setting->letter, param, false),
                     explain(param, with_range && !setting->implied)};
  if (param->fallback && !setting->implied)
    line_add(&entry.text, " (default %s)", param->fallback);
  return entry;
}

HelpEntry main_entry(const Step *step) {
  HelpEntry entry = {placeholder(&step->main), explain(&step->main, true)};
  if (step->main.fallback)
    line_add(&entry.text, " (default %s)", step->main.fallback);
  return entry;
}

HelpEntry key_entry(const Param *key) {
  const Param param = describe_key(key);
  const bool is_plain = param.type == &param_flag || param.type == &param_name;
  HelpEntry entry = {.text = explain(&param, !is_plain)};
  line_add(&entry.term, "%s=%s", param.name,
           param.type == &param_flag ? "0|1" : placeholder(&param).text);
  if (key->setting)
    line_add(&entry.text, " (default: --%s)", param.name);
  else if (param.fallback)
    line_add(&entry.text, " (default %s)", param.fallback);
  else if (param.required)
    line_add(&entry.text, " (required)");
  return entry;
}

static void print_step(const Step *step) {
  printf("%s\n\n", step_synopsis(step).text);
  Line about = {0};
  line_add(&about, "%s. %s", step->summary, step->details);
  print_wrapped(0, about.text);
  if (step->main.name || step->keys)
    putchar('\n');
  if (step->main.name)
    print_entry(main_entry(step));
  for (const Param *key = step->keys; key && key->name; key++)
    print_entry(key_entry(key));
  printf("\nExample:\n  gpunoise %s\n", step->example);
}

static void print_overview(void) {
  fputs("gpunoise makes textures, on the GPU or the CPU, with the same pixels on each.\n\n"
        "Usage: gpunoise [SETTING ...] [--STEP [VALUE] [key=value ...] ...] -o FILE\n\n"
        "Settings may stand anywhere. Steps run left to right on the current image, which starts\n"
        "as Perlin noise.\n\n"
        "Examples:\n"
        "  gpunoise --size 2048 --octaves 6 -o out.png\n"
        "  gpunoise --size 1009 --blur 2 --normalize -o height.r16\n"
        "  gpunoise --no-seamless --region -4096,8192,512x512 -o chunk.npy\n"
        "  gpunoise --backend gpu --stage fragment -o classic.png\n"
        "  gpunoise --bench --size 1024\n\n"
        "Steps (--help STEP has the keys):\n",
        stdout);
  for (const Step *const *step = steps; *step; step++) {
    HelpEntry entry = {.term = step_term(*step)};
    line_add(&entry.text, "%s", (*step)->summary);
    print_entry(entry);
  }
  for (const Setting *setting = settings_table; setting->param.name; setting++) {
    if (setting->heading)
      printf("\n%s:\n", setting->heading);
    print_entry(setting_entry(setting, false));
  }
  fputs("\nFormats, with their depths (the first is the default):\n", stdout);
  for (const Format *const *format = formats; *format; format++) {
    HelpEntry entry = {0};
    line_add(&entry.term, ".%-4s %s", (*format)->extension, format_depths(*format, ", ").text);
    line_add(&entry.text, "%s", (*format)->summary);
    print_entry(entry);
  }
  fputs("\nExit status: 0 done; 1 the work failed; 2 the command is wrong or past a limit.\n",
        stdout);
}

static bool print_option_help(const char *topic, Error *error) {
  const char *name = topic + strspn(topic, "-");
  Line known = {0};
  for (const Step *const *step = steps; *step; step++) {
    if (strcmp(name, (*step)->name) == 0 || (name[0] && name[0] == (*step)->letter && !name[1])) {
      print_step(*step);
      return true;
    }
    line_add_item(&known, ", ", (*step)->name);
  }
  const Setting *setting = setting_named(name);
  if (!setting)
    return refuse(error, "--help %s: unknown step; the steps are %s", topic, known.text);
  print_entry(setting_entry(setting, true));
  return true;
}

static bool topic_is_recipe(const Storage *storage, const char *topic) {
  if (has_recipe_extension(topic))
    return true;
  Line option = {0};
  line_add(&option, "--%s", topic);
  return !option_step(option.text) && !option_setting(option.text) &&
         looks_like_recipe(storage, topic);
}

static void print_parameters(const char *path, const Parameter *declared) {
  if (declared)
    print_escaped("Parameters, to set as NAME=VALUE after --recipe %s, or with --sweep:\n", path);
  else
    print_escaped("%s declares no parameters.\n", path);
  for (; declared; declared = declared->next) {
    Line term = {0};
    line_add(&term, "%s=%s", declared->name, declared->value.text);
    HelpEntry entry;
    escape_controls(term.text, entry.term.text, sizeof entry.term.text);
    escape_controls(declared->help ? declared->help : "", entry.text.text, sizeof entry.text.text);
    print_entry(entry);
  }
}

static bool print_recipe_help(const Storage *storage, const char *path, Error *error) {
  const Word words[] = {{"--recipe"}, {path}};
  Script script = {.storage = storage};
  Expansion expansion = {0};
  const bool good = program_parse(words, COUNT(words), &script.arena, &script.program, error) &&
                    expand_script(&script, 0, &script.arena, &expansion, error);
  if (good)
    print_parameters(path, expansion.declared);
  arena_free(&script.arena);
  return good;
}

bool print_help(const Storage *storage, const char *topic, Error *error) {
  if (!topic) {
    print_overview();
    return true;
  }
  if (topic_is_recipe(storage, topic))
    return print_recipe_help(storage, topic, error);
  return strpbrk(topic, "./") ? print_shader_help(storage, topic, error)
                              : print_option_help(topic, error);
}
