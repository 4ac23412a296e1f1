// What jobs.c, which starts and ends jobs, shares with job_events.c.
#pragma once

#include "cli/depfile.h"
#include "cli/jobs.h"
#include "cli/progress.h"
#include "cli/report.h"

// A line lives until its last job has ended.
typedef struct {
  BatchLine line;
  Depfile depfile;
  int users;
  bool failed, started;
  uint64_t told_of_words, told_of_plan; // Hashes of the notices that it gave last.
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
  FrameSet *shown; // For the window; may be NULL.
  int place;       // Among the jobs that this shard takes, from 0.
  Schedule schedule;
  Run run;
} OpenJob;

typedef struct Queue {
  Engine *engine;
  Guard *guard;
  Batch *batch;
  BatchCheck *check;
  FILE *reports;
  Depfile depfile; // The batch's own.
  Progress progress;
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

// NULL without a window.
static inline Mailbox *queue_mailbox(const Queue *queue) {
  return queue->batch->rerun ? queue->batch->rerun->mailbox : NULL;
}

static inline bool check_wanted(const Queue *queue, Error *error) {
  return rerun_is_stale(queue->batch->rerun) ? fail(error, "the run was abandoned") : true;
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
