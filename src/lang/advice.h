// Suggests what the user may have meant by an invalid word.
#pragma once

#include "lang/parameter.h"
#include "plan/step.h"

// Call this for a refused key or option. If the word names or resembles a recipe's parameter, it
// replaces the error with advice, and returns true.
bool advise_parameter(const Parameter *declared, const Word *word, Error *error);

// Refuses a key of --call that is none of the declared parameters. Always returns false.
bool refuse_parameter(const Parameter *declared, const Word *key, Error *error);

// Advice to append to the error about a key that may have been meant as a definition; or "".
const char *advise_definition(const Word *key);

// Like advise_parameter, for a word that names one of the step's keys.
bool advise_key(const Step *step, const Word *word, Error *error);

// Returns advice to append to the error about a word that is neither an option nor a value.
// `before` is the previous word. `step` is the step whose value `before` is, or NULL.
Line advise_stray_word(const Storage *storage, const char *word, const char *before,
                       const Step *step);
