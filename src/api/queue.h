// What jobs.c, which starts and ends jobs, shares with job_events.c.
#pragma once

#include "api/depfile.h"
#include "api/jobs.h"
#include "api/report.h"

// A line lives until its last job has ended.
typedef struct {
  BatchLine line;
  Depfile depfile;
  int users;
  bool failed, started;
  uint64_t words_hash, plan_hash; // Of the notices that its words, and its plans, gave last.
} OpenLine;

// So does each of its variants.
typedef struct {
  const Command *command;
  Command storage;
  int users;
} OpenVariant;

typedef struct OpenJob {
  struct OpenJob *next;
  struct Queue *queue;
  OpenLine *line;
  OpenVariant *variant;
  int32_t number;
  int64_t sections; // That this shard takes.
  JobLabel label;
  double start_ms;
  bool awaits_input; // An earlier job writes one of its inputs.
  Plan *plan;
  void *shown;           // From the viewer; may be NULL.
  size_t outputs_before; // In memory, before its first file.
  int place;             // Among the jobs that this shard takes, from 0.
  Schedule schedule;
  Run run;
} OpenJob;

typedef struct Queue {
  Context *context;
  Batch *batch;
  BatchCheck *check;
  Depfile depfile; // The batch's own.
  double progress; // As last told.
  OpenJob *oldest;
  int32_t jobs_seen, jobs_started, failures;
  int64_t sections_seen, sections_done;
  bool *failed; // By job number.
  Error error;  // Of the only job.
  Line device;  // As last announced.
} Queue;

static inline const Settings *job_settings(const OpenJob *job) {
  return &job->variant->command->settings;
}

static inline bool check_wanted(const Queue *queue, Error *error) {
  return context_advance(queue->context, queue->progress) ? true
                                                          : fail(error, "the run was cancelled");
}

// NULL for a command's only job.
static inline const JobLabel *job_label(const OpenJob *job) {
  return job->queue->check->jobs > 1 ? &job->label : NULL;
}

// ---- job_events.c ----

// Says which of several jobs a message is about. `job` may be NULL.
void blame_job(const Queue *queue, const OpenLine *line, const OpenJob *job, Error *error);

// Gives the notices of a job, or of its whole line if `job` is NULL.
void tell_notices(Queue *queue, const OpenLine *line, const OpenJob *job, const Notice *notices);

// A line's jobs mostly have the same notices, which are given once.
void tell_if_new(Queue *queue, const OpenLine *line, const Notice *notices, uint64_t *told);

// With -v, says which device the run has, unless that was the last one named.
void announce_device(const Run *run);

// The context of its run is an OpenJob.
extern const Observer job_observer;
