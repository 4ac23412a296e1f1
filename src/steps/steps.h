// Every step, in the order of --help. Each is defined in the file of its name.
#pragma once

#include "graph/step.h"

#define EACH_STEP(DO)                                                                              \
  DO(noise)                                                                                        \
  DO(blur)                                                                                         \
  DO(normalize)                                                                                    \
  DO(stats)                                                                                        \
  DO(output)

#define DECLARE_STEP(name) extern const Step step_##name;
EACH_STEP(DECLARE_STEP)

extern const Step *const steps[]; // Ends with NULL.
