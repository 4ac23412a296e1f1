// --help, from the descriptors.
#pragma once

#include <stdio.h>

#include "base/error.h"

// `topic` is a step or a setting, with or without its dashes; NULL gives the overview.
bool print_help(FILE *to, const char *topic, Error *error);
