#include "steps/steps.h"

#define LIST_STEP(name) &step_##name,

const Step *const steps[] = {EACH_STEP(LIST_STEP) NULL};
