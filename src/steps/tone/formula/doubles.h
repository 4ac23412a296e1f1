// Evaluates operators in double precision, for formulas in braces, whose operands are all numbers.
#pragma once

#include "steps/tone/formula/operator.h"

// Applies the operator that operator_named knows by this name. Returns false if the operator has no
// version in doubles, or its result is not a number in range; the float kernel then decides.
bool operator_in_doubles(const char *name, const Term *operands, Term *result);
