// The reports about a job, as lines of text or JSON.
#pragma once

#include "base/json.h"
#include "lang/parameter.h"
#include "plan/plan.h"
#include "run/run.h"

// Tells one job's reports from another's.
typedef struct {
  int line; // Of the batch, or 0.
  int64_t seed;
  const Parameter *swept; // May be NULL.
} JobLabel;

// Here and below, `label` may be NULL.
void json_add_label(cJSON *object, const JobLabel *label);

void report_stats(Text *lines, const Summary *summaries, int channels, const JobLabel *label,
                  const Reading *readings, bool json);

void report_schedule(Text *lines, const Schedule *schedule, const JobLabel *job, bool json);

// A line of JSON about a finished file, `ms` after its job started.
void report_file(Text *lines, const Run *run, const RunFile *file, const Parameter *swept,
                 const Reading *readings, double ms);

// "gpu" or "cpu"; how that runs its kernels; and on what.
const char *device_backend(const DeviceChoice *device);
const char *device_stage(const DeviceChoice *device);
Line device_renderer(const DeviceChoice *device);

// All three in a phrase.
Line describe_device(const DeviceChoice *device);
