// What a word of a command is, and which step or setting an option names.
#pragma once

#include "lang/settings.h"
#include "plan/step.h"

// "-" is a file, and "-0.5" and "-{NAME}" are numbers.
bool word_is_option(const char *text);
bool word_is_key(const char *text);
bool word_is_value(const char *text);

// Each takes the long or the short form, with its dashes. NULL when it names no such thing.
const Step *option_step(const char *option);
const Setting *option_setting(const char *option);

// Whether the word after this one is its value, even if that looks like an option.
bool option_takes_any_word(const char *text);

// Whether the word is that long option, as in --name or --name=VALUE.
bool word_is_called(const char *text, const char *name);

// Whether the text starts with that name and a =.
bool word_is_key_for(const char *text, const char *name);

// Suggests the nearest that there is. Always false.
bool option_refuse_unknown(const char *option, Error *error);
