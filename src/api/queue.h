// The running jobs, which jobs.c starts and ends, and whose events job_events.c handles.
#pragma once

#include "api/depfile.h"
#include "api/jobs.h"
#include "api/report.h"

// A line of a batch, or the single command. It is freed when its last job has ended.
typedef struct {
  BatchLine line;
  Depfile depfile;
  int references;
  bool failed, started;
  uint64_t parse_hash, plan_hash; // Hashes of the latest notices from parsing, and from planning.
} OpenLine;

// One variant of a line. It too is freed when its last job has ended.
typedef struct {
  const Command *command;
  Command built; // Holds `command`, unless that is the line's first variant.
  int references;
} OpenVariant;

typedef struct OpenJob {
  struct OpenJob *next;
  struct Queue *queue;
  OpenLine *line;
  OpenVariant *variant;
  int32_t number;
  int64_t sections; // How many of the job's sections this shard writes.
  JobLabel label;
  double start_ms;
  bool awaits_input; // An earlier job writes one of its inputs.
  Plan *plan;
  void *view;            // The handle from the viewer's `begin`; may be NULL.
  size_t outputs_before; // How many outputs were in memory before this job's first.
  int index;             // The job's index among this shard's jobs, from 0.
  Schedule schedule;
  Run run;
} OpenJob;

typedef struct Queue {
  Context *context;
  Batch *batch;
  BatchCheck *check;
  Depfile depfile; // The depfile given beside --batch, which covers all the lines.
  double progress; // The fraction that was last reported.
  OpenJob *oldest;
  int32_t jobs_seen, jobs_started, failures;
  int64_t sections_seen, sections_done;
  bool *failed; // By job number.
  Error error;  // The latest failure.
  Line device;  // The device that -v named last.
} Queue;

static inline const Settings *job_settings(const OpenJob *job) {
  return &job->variant->command->settings;
}

static inline bool check_not_cancelled(const Queue *queue, Error *error) {
  return context_progress(queue->context, queue->progress) ? true
                                                           : fail(error, "the run was cancelled");
}

// Returns NULL if the command has only one job, whose reports need no label.
static inline const JobLabel *job_label(const OpenJob *job) {
  return job->queue->check->jobs > 1 ? &job->label : NULL;
}

// ---- job_events.c ----

// Prefixes the message with the batch line, the swept values and the seed. `job` may be NULL.
void blame_job(const Queue *queue, const OpenLine *line, const OpenJob *job, Error *error);

// Sends the notices, each with the prefix of blame_job. `job` may be NULL.
void tell_notices(Queue *queue, const OpenLine *line, const OpenJob *job, const Notice *notices);

uint64_t hash_notices(const Notice *notices);

// Sends the notices unless they match `last_hash`, since a line's jobs mostly repeat the same ones.
void tell_new_notices(Queue *queue, const OpenLine *line, const Notice *notices,
                      uint64_t *last_hash);

// With -v or --json, says that --update has left the file as it is.
bool tell_current_file(Queue *queue, const Settings *settings, const char *path, Error *error);

// With -v, names the run's device and the reason for it, unless both are the same as last time.
void announce_device(const Run *run);

// The `context` of an observed run must be its OpenJob.
extern const Observer job_observer;
