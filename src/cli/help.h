// Builds --help from the descriptors. The man page and the reference use the same entries.
#pragma once

#include "cli/page.h"
#include "io/format.h"
#include "lang/settings.h"
#include "plan/step.h"

HelpEntry setting_entry(const Setting *setting, bool with_range);
HelpEntry main_entry(const Step *step); // The step must have a main value.
HelpEntry key_entry(const Param *key);

Line step_synopsis(const Step *step); // Such as "-o, --output FILE [key=value ...]".

// `topic` is a step or setting, dashes optional; a recipe; a shader; "all"; or NULL for an
// overview. Only a recipe's help has a form in JSON.
bool print_help(const Storage *storage, const char *topic, bool as_json, Error *error);

bool print_shader_help(const Storage *storage, const char *path, Error *error);
