// The steps that the language adds within a recipe. No option names them.
#pragma once

#include "plan/step.h"

// Takes the place of an output or a report in a called recipe.
extern const Step passed_over_step;

// Each gives a name to the value of a parameter of type=image, from a main value of NAME=VALUE. The
// first looks the value up among the recipe's own names, and the second among its caller's.
extern const Step own_image_step, callers_image_step;
