#include "lang/option.h"

#include <ctype.h>
#include <string.h>

#include "lang/library.h"
#include "steps/steps.h"

bool word_is_option(const char *text) {
  return text[0] == '-' && text[1] && !isdigit((unsigned char)text[1]) && !strchr(".{", text[1]);
}

bool word_is_key(const char *text) {
  return !word_is_option(text) && strchr(text, '=');
}

bool word_is_value(const char *text) {
  return !word_is_option(text) && !word_is_key(text);
}

static bool option_matches(const char *option, const char *name, char letter) {
  const size_t length = strcspn(option, "=");
  if (option[1] != '-')
    return length == 2 && option[1] == letter;
  return length == 2 + strlen(name) && strncmp(option + 2, name, length - 2) == 0;
}

const Step *option_step(const char *option) {
  for (const Step *const *step = steps; *step; step++)
    if (option_matches(option, (*step)->name, (*step)->letter))
      return *step;
  return NULL;
}

const Setting *option_setting(const char *option) {
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    if (option_matches(option, setting->param.name, setting->letter))
      return setting;
  return NULL;
}

bool word_is_key_for(const char *text, const char *name) {
  return strncmp(text, name, strlen(name)) == 0 && text[strlen(name)] == '=';
}

const Param *step_key(const Step *step, const char *word) {
  for (const Param *key = step->keys; key && key->name; key++)
    if (word_is_key_for(word, key->name))
      return key;
  return NULL;
}

bool option_refuse_unknown(const char *option, Error *error) {
  // Names that other tools use, and their equivalents here.
  static const char *const synonyms[][2] = {
      {"normal", "--normal-map"},
      {"resize", "size= after an output, or --size"},
      {"rotate", "--transform rotate="},
      {"crop", "--region"},
  };
  Guess guess = {.typed = option + strspn(option, "-")};
  for (int i = 0; i < COUNT(synonyms); i++)
    if (strcmp(guess.typed, synonyms[i][0]) == 0)
      return refuse(error, "unknown step %s; did you mean %s?", option, synonyms[i][1]);
  if (library_find(guess.typed))
    return refuse(error, "unknown step %s; did you mean --call %s?", option, guess.typed);
  for (const Step *const *step = steps; *step; step++)
    guess_offer(&guess, (*step)->name);
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    guess_offer(&guess, setting->param.name);
  if (!guess.best)
    return refuse(error, "unknown option %s; gpunoise --help lists them", option);
  return refuse(error, "unknown %s %s; did you mean --%s?",
                setting_named(guess.best) ? "option" : "step", option, guess.best);
}
