#include "steps/steps.h"

#define LIST_STEP(name, family) &step_##name,
#define LIST_FAMILY(name, family) #family,

const Step *const steps[] = {EACH_STEP(LIST_STEP) NULL};
const char *const step_families[] = {EACH_STEP(LIST_FAMILY) NULL};
