// Tells options, keys and values apart, and finds the step or setting that an option names.
#pragma once

#include "lang/settings.h"
#include "plan/step.h"

// "-" is a file, and "-0.5" and "-{NAME}" are numbers, so none of them is an option.
bool word_is_option(const char *text);
bool word_is_key(const char *text);
bool word_is_value(const char *text);

// Each takes an option in its long or short form, with its dashes and with or without "=VALUE".
// The result is NULL when no step or setting has that name.
const Step *option_step(const char *option);
const Setting *option_setting(const char *option);

// Whether the text starts with the name and an equals sign.
bool word_is_key_for(const char *text, const char *name);

// The key that the word sets, or NULL if the step has none of that name.
const Param *step_key(const Step *step, const char *word);

// Sets an error that suggests the nearest known option. Always returns false.
bool option_refuse_unknown(const char *option, Error *error);
