// Builds --help from the descriptors. The man page and the reference use the same entries.
#pragma once

#include "io/format.h"
#include "lang/settings.h"
#include "plan/step.h"

typedef struct {
  Line term; // What is typed, with placeholders.
  Line text; // What it means, with its default.
} HelpEntry;

HelpEntry setting_entry(const Setting *setting, bool with_range);
HelpEntry main_entry(const Step *step); // The step must have a main value.
HelpEntry key_entry(const Param *key);

Line step_synopsis(const Step *step); // Such as "-o, --output FILE [key=value ...]".

// `topic` is a step or setting, dashes optional; a recipe; a shader; or NULL for an overview.
bool print_help(const Storage *storage, const char *topic, Error *error);

bool print_shader_help(const Storage *storage, const char *path, Error *error);
