// About how long a job takes on each device. It is good to a factor of two or so, which is enough
// to choose between them.
#pragma once

#include "schedule/schedule.h"

typedef struct {
  double cpu_ms;
  double gpu_ms; // On a hardware GPU whose context is open and whose programs are compiled.
} Estimate;

// The schedule may be for either device. The job writes that many of the picture's sections.
Estimate schedule_estimate(const Schedule *schedule, int64_t sections);

// How many times such a job runs the sweep.
int64_t sweep_repeats(const Schedule *schedule, const Sweep *sweep, int64_t sections);
