#include "cli/help.h"

#include <string.h>

#include "cli/recipe_help.h"
#include "lang/option.h"
#include "lang/recipe_file.h"
#include "lang/recipe_search.h"
#include "steps/steps.h"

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
                     explain(param, with_range && !setting->implied &&
                                        param->offset != offsetof(Settings, expanded))};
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
  const bool is_plain =
      param.type == &param_flag || param.type == &param_name || param.type == &param_image;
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

static void print_usage(void) {
  fputs("gpunoise makes textures and materials, on the GPU or the CPU, with the same pixels on "
        "each.\n\n"
        "Usage: gpunoise [SETTING ...] [--STEP [VALUE] [key=value ...] ...] -o FILE\n\n"
        "Settings may stand anywhere. Steps run left to right on the current image, which starts\n"
        "as Perlin noise.\n\n"
        "Examples:\n"
        "  gpunoise --size 2048 --octaves 6 -o out.png\n"
        "  gpunoise --call bricks wear=0.8 --call moss amount=0.4 -o 'wall/{map}.png' --show\n"
        "  gpunoise -i photo.jpg -o photo.dds size=1024\n"
        "  gpunoise --size 1009 --blur 2 --normalize -o height.r16\n"
        "  gpunoise --backend gpu --stage fragment -o classic.png\n",
        stdout);
}

static bool starts_family(int step) {
  return step == 0 || strcmp(step_families[step - 1], step_families[step]) != 0;
}

static void print_overview(void) {
  enum { STEPS_COLUMN = 14 };
  print_usage();
  fputs("\nSteps, by family:\n", stdout);
  for (int i = 0; steps[i];) {
    Line names = {0};
    printf("  %-*s", STEPS_COLUMN - 2, step_families[i]);
    do {
      line_add(&names, "%s--%s", names.text[0] ? " " : "", steps[i]->name);
      if (steps[i]->letter)
        line_add(&names, " (-%c)", steps[i]->letter);
    } while (steps[++i] && !starts_family(i));
    print_wrapped(STEPS_COLUMN, names.text);
  }
  fputs("\nCommon settings:\n", stdout);
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    if (setting->is_common)
      print_entry(setting_entry(setting, false));
  fputs(
      "\n--help NAME explains a step, a setting or a recipe, as in --help blur or --help bricks.\n"
      "--help all has every step, setting and format.\n",
      stdout);
}

static void print_everything(void) {
  print_usage();
  for (int i = 0; steps[i]; i++) {
    if (starts_family(i))
      printf("\nSteps: %s\n", step_families[i]);
    HelpEntry entry = {.term = step_term(steps[i])};
    line_add(&entry.text, "%s", steps[i]->summary);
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

static bool refuse_topic(const char *topic, const char *name, Error *error) {
  Guess guess = {.typed = name};
  Line known = {0}, nearest = {0};
  for (const Step *const *step = steps; *step; step++) {
    line_add_item(&known, ", ", (*step)->name);
    guess_offer(&guess, (*step)->name);
  }
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    guess_offer(&guess, setting->param.name);
  const Line recipe = nearest_library_name(name);
  if (guess.best || recipe.text[0])
    line_add(&nearest, "; did you mean %s?", guess.best ? guess.best : recipe.text);
  return refuse(error, "--help %s: unknown step; the steps are %s, and --list has the recipes%s",
                topic, known.text, nearest.text);
}

static bool print_option_help(const char *topic, Error *error) {
  const char *name = topic + strspn(topic, "-");
  for (const Step *const *step = steps; *step; step++)
    if (strcmp(name, (*step)->name) == 0 || (name[0] && name[0] == (*step)->letter && !name[1])) {
      print_step(*step);
      return true;
    }
  const Setting *setting = setting_named(name);
  if (!setting)
    return refuse_topic(topic, name, error);
  print_entry(setting_entry(setting, true));
  return true;
}

static bool topic_is_recipe(const Storage *storage, const char *topic) {
  if (has_recipe_extension(topic))
    return true;
  Line option = {0};
  line_add(&option, "--%s", topic);
  return !option_step(option.text) && !option_setting(option.text) &&
         (is_recipe_name(storage, topic) || looks_like_recipe(storage, topic));
}

bool print_help(const Storage *storage, const char *topic, bool as_json, Error *error) {
  if (!topic || strcmp(topic, "all") == 0) {
    (topic ? print_everything : print_overview)();
    return true;
  }
  if (topic_is_recipe(storage, topic))
    return print_recipe_help(storage, topic, as_json, error);
  return strpbrk(topic, "./") ? print_shader_help(storage, topic, error)
                              : print_option_help(topic, error);
}
