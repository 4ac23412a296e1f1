// The arithmetic of an ISF buffer's WIDTH and HEIGHT, such as "floor($WIDTH / 3.0)". That format
// sets its names and functions, and it works in doubles, so it is no formula of --math.
#pragma once

#include "steps/shader/code.h"

typedef bool Lookup(const void *context, Token name, double *value);

bool expression_evaluate(const char *text, Lookup *lookup, const void *context, double *value,
                         Error *error);
