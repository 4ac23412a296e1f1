// What the user may have meant by a word that is wrong.
#pragma once

#include "lang/parameter.h"
#include "plan/step.h"

// For a key or an option that has been refused: if it is one of the recipes' parameters, or is like
// one, says so in place of the message, and returns true.
bool advise_parameter(const Parameter *declared, const Word *word, Error *error);

// Likewise, if it is a key of that earlier step.
bool advise_key(const Step *step, const Word *word, Error *error);

// Ends the message about a word that is neither an option nor a value. `before` is the word before
// it, and `step` the step whose value that is, or NULL.
Line advise_stray_word(const Storage *storage, const char *word, const char *before,
                       const Step *step);
