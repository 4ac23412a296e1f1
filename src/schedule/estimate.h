// Estimates how long a job takes on each device. The estimate is good to about a factor of two,
// which is enough to choose between devices.
#pragma once

#include "schedule/schedule.h"

typedef struct {
  double cpu_ms;
  double gpu_ms; // On a hardware GPU whose context is open and whose programs are compiled.
} Estimate;

// The schedule may be for either device. `sections` is how many sections the job writes.
Estimate schedule_estimate(const Schedule *schedule, int64_t sections);

// How many times a job that writes `sections` sections runs the sweep.
int64_t sweep_repeats(const Schedule *schedule, const Sweep *sweep, int64_t sections);
