// What a job prints.
#pragma once

#include <stdio.h>

#include "base/json.h"
#include "base/notice.h"
#include "lang/parameter.h"
#include "lang/settings.h"
#include "plan/plan.h"
#include "run/run.h"

static inline bool is_verbose(const Settings *settings) {
  return settings->verbose && !settings->quiet;
}

// A line to stderr, after the program's name.
PRINTF_LIKE(1) void tell_user(const char *format, ...);

// Likewise, as far as the settings want them.
void print_notices(const Settings *settings, const Notice *notices);

// Starts a report. Any call may be given NULL, and print_json then fails.
cJSON *new_report(void);

// Prints the object on one line, and deletes it.
bool print_json(FILE *to, cJSON *object, Error *error);

// Fails if anything that was printed there has been lost.
bool flush_stdout(Error *error);

// Tells one job's reports from another's.
typedef struct {
  int line; // Of the batch, or 0.
  int64_t seed;
  const Parameter *swept; // May be NULL.
} JobLabel;

// Here and below, `label` may be NULL.
void json_add_label(cJSON *object, const JobLabel *label);

bool print_stats(FILE *to, const Summary *summaries, int channels, const JobLabel *label,
                 const Reading *readings, bool json, Error *error);

// A line of JSON about a finished file, `ms` after its job started.
bool print_file(FILE *to, const Run *run, const RunFile *file, const Parameter *swept,
                const Reading *readings, double ms, Error *error);

// "gpu" or "cpu"; how that runs its kernels; and on what.
const char *device_backend(const Device *device);
const char *device_stage(const Device *device);
Line device_renderer(const Device *device);

// All three in a phrase.
Line describe_device(const Device *device);
