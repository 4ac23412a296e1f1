// The reports about a job, as lines of text or JSON.
#pragma once

#include "base/json.h"
#include "lang/parameter.h"
#include "plan/plan.h"
#include "run/run.h"

// Identifies a job in the reports of a command that has several.
typedef struct {
  int line; // The line number in the batch, or 0.
  int64_t seed;
  const Parameter *swept; // May be NULL.
} JobLabel;

// In all these functions, the JobLabel may be NULL.
void json_add_label(cJSON *object, const JobLabel *label);

void json_add_usage(cJSON *object, Meaning meaning);

void report_measured(Text *lines, const Report *report, const Summary *summaries,
                     const JobLabel *label, const Reading *readings, bool json);

void report_schedule(Text *lines, const Schedule *schedule, const JobLabel *job, bool json);

// Adds a line of JSON about a finished file. `ms` is the time since its job started.
void report_file(Text *lines, const Run *run, const RunFile *file, const Parameter *swept,
                 const Reading *readings, double ms);

// Adds a line of JSON about a file that --update has left as it is.
void report_current_file(Text *lines, const char *path);

// These return "gpu" or "cpu"; the shader stage or vector level; and the renderer or thread count.
const char *device_backend(const DeviceChoice *device);
const char *device_stage(const DeviceChoice *device);
Line device_renderer(const DeviceChoice *device);

// Joins those three, as in "cpu, avx2: native kernels, 8 threads".
Line describe_device(const DeviceChoice *device);
