// Every step, in the order of --help. Each is defined in the file of its name.
#pragma once

#include "steps/step.h"

#define EACH_STEP(DO)                                                                              \
  DO(noise)                                                                                        \
  DO(shape)                                                                                        \
  DO(pattern)                                                                                      \
  DO(input)                                                                                        \
  DO(reaction_diffusion)                                                                           \
  DO(nbody)                                                                                        \
  DO(blur)                                                                                         \
  DO(sharpen)                                                                                      \
  DO(normalize)                                                                                    \
  DO(equalize)                                                                                     \
  DO(sort)                                                                                         \
  DO(levels)                                                                                       \
  DO(invert)                                                                                       \
  DO(threshold)                                                                                    \
  DO(math)                                                                                         \
  DO(ramp)                                                                                         \
  DO(normal_map)                                                                                   \
  DO(erode)                                                                                        \
  DO(ao)                                                                                           \
  DO(lightmap)                                                                                     \
  DO(blend)                                                                                        \
  DO(displace)                                                                                     \
  DO(transform)                                                                                    \
  DO(scatter)                                                                                      \
  DO(distance)                                                                                     \
  DO(fluid)                                                                                        \
  DO(channel)                                                                                      \
  DO(pack)                                                                                         \
  DO(usage)                                                                                        \
  DO(shader)                                                                                       \
  DO(preview)                                                                                      \
  DO(as)                                                                                           \
  DO(use)                                                                                          \
  DO(stats)                                                                                        \
  DO(output)

#define DECLARE_STEP(name) extern const Step step_##name;
EACH_STEP(DECLARE_STEP)

extern const Step *const steps[]; // Ends with NULL.
