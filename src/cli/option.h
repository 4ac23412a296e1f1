// What a word of a command is, and which step or setting an option names.
#pragma once

#include "cli/settings.h"
#include "steps/step.h"

// "-" is a file, and "-0.5" a number.
bool word_is_option(const char *text);
bool word_is_key(const char *text);
bool word_is_value(const char *text);

// Each takes the long or the short form, with its dashes. NULL when it names no such thing.
const Step *option_step(const char *option);
const Setting *option_setting(const char *option);

// Whether the word after this one is its value, even if that looks like an option.
bool option_takes_any_word(const char *text);

// Suggests the nearest that there is. Always false.
bool option_refuse_unknown(const char *option, Error *error);
