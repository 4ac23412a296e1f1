// The arithmetic of an ISF buffer's WIDTH and HEIGHT, such as "floor($WIDTH / 3.0)".
#pragma once

#include "steps/shader/code.h"

typedef bool Lookup(const void *context, Token name, double *value);

bool evaluate(const char *text, Lookup *lookup, const void *context, double *value, Error *error);
