// A job is what one command asks for: settings, and a list of steps.
#pragma once

#include "io/storage.h"
#include "run/engine.h"

enum {
  MAX_STEPS = 4096,         // Of a command, or of one called recipe.
  MAX_CALLED_STEPS = 32768, // Of all a job's calls together, counting each of their `times`.
  MAX_CALLED_OPERATIONS =
      1 << 17, // Likewise: the nodes that they add, or the operations of their formulas.
};

typedef struct {
  const struct Step *step;
  const void *options;
  StepName name;
  // The name of the step's output file comes from --out-dir or a parameter, so the user has not
  // typed it and may not expect it.
  bool has_derived_path;
  // For a call: how many of the following steps belong to it. The last is its default noise.
  int inner_steps;
} JobStep;

typedef struct {
  Picture picture;
  Machine machine;
  // steps[step_count] is the default noise. It is planned only if the first step needs an image.
  JobStep *steps;
  int step_count;
  bool is_shown; // Every image that the job writes goes to the window too.
  const Storage *storage;
} Job;
