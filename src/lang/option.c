#include "lang/option.h"

#include <ctype.h>
#include <string.h>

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

static bool is_called(const char *option, const char *name, char letter) {
  return option[1] == '-' ? strcmp(option + 2, name) == 0
                          : letter && option[1] == letter && !option[2];
}

const Step *option_step(const char *option) {
  for (const Step *const *step = steps; *step; step++)
    if (is_called(option, (*step)->name, (*step)->letter))
      return *step;
  return NULL;
}

const Setting *option_setting(const char *option) {
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    if (is_called(option, setting->param.name, setting->letter))
      return setting;
  return NULL;
}

bool option_takes_any_word(const char *text) {
  if (!word_is_option(text))
    return false;
  const Step *step = option_step(text);
  return step ? step->main.name && step->main.type->takes_any_word : is_called(text, "help", 'h');
}

bool word_is_key_for(const char *text, const char *name) {
  return strncmp(text, name, strlen(name)) == 0 && text[strlen(name)] == '=';
}

bool word_is_called(const char *text, const char *name) {
  return strncmp(text, "--", 2) == 0 &&
         (!strcmp(text + 2, name) || word_is_key_for(text + 2, name));
}

bool option_refuse_unknown(const char *option, Error *error) {
  Guess guess = {.typed = option + strspn(option, "-")};
  for (const Step *const *step = steps; *step; step++)
    guess_offer(&guess, (*step)->name);
  for (const Setting *setting = settings_table; setting->param.name; setting++)
    guess_offer(&guess, setting->param.name);
  if (!guess.best)
    return refuse(error, "unknown option %s; gpunoise --help lists them", option);
  return refuse(error, "unknown %s %s; did you mean --%s?",
                setting_named(guess.best) ? "option" : "step", option, guess.best);
}
