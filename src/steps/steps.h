// Every step, in the order of --help. steps.cmake finds them, and writes EACH_STEP.
#pragma once

#include "plan/step.h"
#include "step_list.h"

#define DECLARE_STEP(name, family) extern const Step step_##name;
EACH_STEP(DECLARE_STEP)

extern const Step *const steps[];         // Ends with NULL.
extern const char *const step_families[]; // The family of each of those.
