// --help, from the descriptors. The man page and the reference are made of the same entries.
#pragma once

#include <stdio.h>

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

Line step_synopsis(const Step *step);     // Such as "-o, --output FILE [key=value ...]".
Line format_depths(const Format *format); // The default comes first.

// `topic` is a step or a setting, with or without its dashes; NULL gives the overview.
bool print_help(FILE *to, const char *topic, Error *error);

// Whether --help should take the topic for a recipe, and list its parameters.
bool topic_is_recipe(const Storage *storage, const char *topic);
bool print_recipe_help(FILE *to, const Storage *storage, const char *path, Error *error);
