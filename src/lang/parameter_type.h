// The help and the type of a parameter: --param NAME=DEFAULT [HELP] [range= | choices= | type=].
#pragma once

#include "lang/parameter.h"

// Whether the word is one of those three keys.
bool is_type_key(const char *word);

// `word` follows the default. Refuses what is probably a step's key, and not help.
bool declare_help(const Word *word, Parameter *parameter, Error *error);

// Reads one of the keys. The arena owns the choices.
bool declare_type(const char *key, Parameter *parameter, Arena *arena, Error *error);

// Call this after the keys. If none of them gave a type, it guesses one from the default.
void guess_type(Parameter *parameter);

// Refuses a value that is outside a declared type. The message names the parameter.
bool parameter_check_value(const Parameter *parameter, Error *error);

// Such as "from 0 to 1"; empty if any value is allowed.
Line parameter_allowed(const Parameter *parameter);
