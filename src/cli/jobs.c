#include "cli/jobs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "cli/depfile.h"
#include "cli/explain.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "os/clock.h"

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

static const Settings *job_settings(const OpenJob *job) {
  return &job->variant->command->settings;
}

// NULL without a window.
static Mailbox *queue_mailbox(const Queue *queue) {
  return queue->batch->rerun ? queue->batch->rerun->mailbox : NULL;
}

static bool check_wanted(const Queue *queue, Error *error) {
  return rerun_is_stale(queue->batch->rerun) ? fail(error, "the run was abandoned") : true;
}

// NULL for a command's only job.
static const JobLabel *job_label(const OpenJob *job) {
  return job->queue->check->jobs > 1 ? &job->label : NULL;
}

// Says which of several jobs a message is about. `job` may be NULL.
static void blame_job(const Queue *queue, const OpenLine *line, const OpenJob *job, Error *error) {
  if (job && job_settings(job)->seeds.count > 1)
    error_prefix(error, "seed %" PRId64, job->label.seed);
  if (job)
    (void)blame_variant(job->variant->command, error);
  (void)blame_line(queue->batch, line->line.line, error);
}

// Gives the notices of a job, or of its whole line if `job` is NULL.
static void tell(Queue *queue, const OpenLine *line, const OpenJob *job, const Notice *notices) {
  for (const Notice *notice = notices; notice; notice = notice->next) {
    Error blamed;
    error_set(&blamed, STATUS_DONE, "%s", notice->text);
    blame_job(queue, line, job, &blamed);
    progress_clear(&queue->progress);
    print_notices(&line->line.command->settings,
                  &(Notice){.kind = notice->kind, .text = blamed.message});
  }
}

// A line's jobs mostly have the same notices, which are given once.
static void tell_if_new(Queue *queue, const OpenLine *line, const Notice *notices, uint64_t *told) {
  uint64_t hash = 0;
  for (const Notice *notice = notices; notice; notice = notice->next)
    hash = hash_text(hash, notice->text);
  if (hash != *told)
    tell(queue, line, NULL, notices);
  *told = hash;
}

// ---- What the engine tells ----

static bool on_measured(const Run *run, const Summary *summaries, int count, Error *error) {
  const OpenJob *job = run->context;
  Queue *queue = job->queue;
  if (job_settings(job)->bench)
    return true;
  progress_clear(&queue->progress);
  if (!print_stats(queue->reports, summaries, count, job_label(job), job_settings(job)->json,
                   error))
    return false;
  return flush_stdout(error);
}

static void on_warned(const Run *run, const char *text) {
  const OpenJob *job = run->context;
  tell(job->queue, job->line, job, &(Notice){.text = text});
}

// The depfile of a single job is one of its files.
static bool on_completed(Run *run, Error *error) {
  const OpenJob *job = run->context;
  Depfile *depfile = &job->line->depfile;
  Rerun *rerun = job->queue->batch->rerun;
  if (!check_wanted(job->queue, error))
    return false;
  for (const RunFile *file = run->files; rerun && file; file = file->next)
    watch_list_expect_write(&rerun->watched, file->writer.sink.path);
  for (const RunFile *file = run->files; file; file = file->next)
    if (!depfile_add_target(depfile, file->writer.sink.path, error) ||
        !depfile_add_target(&job->queue->depfile, file->writer.sink.path, error))
      return false;
  if (!depfile->path || !run->files || job_settings(job)->seeds.count > 1 ||
      command_variants(job->variant->command) > 1)
    return true;
  run->last_file = &depfile->file;
  return depfile_prepare(depfile, job->queue->guard, error);
}

static bool on_written(const Run *run, const Writer *writer, Error *error) {
  const OpenJob *job = run->context;
  Queue *queue = job->queue;
  const Settings *settings = job_settings(job);
  if (writer->format == &format_shown)
    return true;
  const bool json = settings->json && !settings->bench;
  if (json || is_verbose(settings))
    progress_clear(&queue->progress);
  const double ms = clock_ms() - job->start_ms;
  if (is_verbose(settings))
    tell_user("wrote %s, %" PRId64 "x%" PRId64 ", in %.1f ms", writer->sink.path,
              writer->layout.width, writer->layout.height / writer->layout.slices, ms);
  return json ? print_file(queue->reports, run, writer, job->label.swept, ms, error) : true;
}

static void on_advanced(Run *run) {
  Queue *queue = ((const OpenJob *)run->context)->queue;
  if (rerun_is_stale(queue->batch->rerun))
    run->stopped = true;
  double sections = (double)queue->sections_done;
  for (const OpenJob *job = queue->oldest; job; job = job->next)
    sections += (double)job->sections * job->run.progress;
  progress_show(&queue->progress, sections * (double)queue->batch->outer->settings.shard.count /
                                      (double)queue->check->sections);
}

static void announce_device(const Run *run) {
  const OpenJob *job = run->context;
  Queue *queue = job->queue;
  if (!is_verbose(job_settings(job)))
    return;
  Line device = describe_device(&run->device);
  line_add(&device, "; because %s", reason_text(run->reason));
  if (strcmp(device.text, queue->device.text) == 0)
    return;
  queue->device = device;
  progress_clear(&queue->progress);
  tell_user("%s; ready in %.1f ms", device.text, clock_ms() - job->start_ms);
}

// ---- Ending ----

static void note_failure(Queue *queue, const OpenLine *line, const OpenJob *job, Error error) {
  blame_job(queue, line, job, &error);
  queue->failures++;
  queue->error = error;
  progress_clear(&queue->progress);
  if ((queue->check->jobs > 1 || line->line.line) && !rerun_is_stale(queue->batch->rerun))
    tell_user("%s", error.message);
}

static void drop_line(Queue *queue, OpenLine *line) {
  if (--line->users > 0)
    return;
  Error error;
  const bool wanted = !line->failed && (line->started || !line->line.line);
  if (wanted && !depfile_write(&line->depfile, queue->guard, &error))
    note_failure(queue, line, NULL, error);
  else if (wanted && line->depfile.warning.text[0])
    tell(queue, line, NULL, &(Notice){.text = line->depfile.warning.text});
  depfile_free(&line->depfile);
  batch_line_free(&line->line);
  free(line);
}

static void drop_variant(OpenVariant *variant) {
  if (--variant->users > 0)
    return;
  command_free(&variant->storage);
  free(variant);
}

// Only a job that has succeeded replaces what the window shows.
static void end_frame_set(OpenJob *job) {
  Run *run = &job->run;
  if (!job->shown || run->failed || run->stopped)
    frame_set_free(job->shown);
  else if (!mailbox_put(queue_mailbox(job->queue), job->place, job->shown, &run->error))
    run->failed = true;
}

static void end_jobs(Queue *queue) {
  while (queue->oldest && run_is_over(&queue->oldest->run)) {
    OpenJob *job = queue->oldest;
    queue->oldest = job->next;
    queue->sections_done += job->sections;
    end_frame_set(job);
    queue->failed[job->number] = job->run.failed || job->run.stopped;
    job->line->failed |= queue->failed[job->number];
    if (job->run.failed)
      note_failure(queue, job->line, job, job->run.error);
    schedule_free(&job->schedule);
    plan_free(job->plan);
    drop_variant(job->variant);
    drop_line(queue, job->line);
    free(job);
  }
}

// ---- Starting ----

static bool add_source(OpenJob *job, const char *path, Error *error) {
  if (!depfile_add_source(&job->line->depfile, path, error))
    return false;
  return depfile_add_source(&job->queue->depfile, path, error);
}

// Lets an earlier job that writes this input end, and fails if that one did.
static bool await_input(void *context, const char *path, Error *error) {
  OpenJob *job = context;
  Queue *queue = job->queue;
  const FileEntry *entry = file_table_entry(&queue->check->files, path, error);
  if (!entry)
    return false;
  if (!entry->writer || entry->writer >= job->number || strcmp(path, "-") == 0)
    return true;
  job->awaits_input = true;
  engine_drain(queue->engine);
  end_jobs(queue);
  if (!queue->failed[entry->writer])
    return true;
  Line writer = {0};
  line_add(&writer, entry->writer_line ? "line %d" : "the job", entry->writer_line);
  return fail(error, "cannot read %s: %s, which writes it, failed", path, writer.text);
}

static bool choose_device(OpenJob *job, Error *error) {
  const Queue *queue = job->queue;
  const int64_t shards = queue->batch->outer->settings.shard.count;
  Run *run = &job->run;
  run->graph = &job->plan->graph;
  run->machine = job_settings(job)->machine;
  run->machine.jobs_before = (job->number - 1) / shards;
  run->machine.jobs_after = (queue->check->jobs - job->number) / shards;
  run->machine.decides_at_once = job_settings(job)->explain;
  job->start_ms = clock_ms();
  if (!run_choose(queue->engine, run, error))
    return false;
  announce_device(run);
  job->start_ms = clock_ms();
  return true;
}

static bool find_plan(OpenJob *job, Error *error) {
  BatchCheck *check = job->queue->check;
  if (job->number == 1 && check->first_plan) {
    job->plan = check->first_plan;
    check->first_plan = NULL;
  } else {
    raster_cache_age(&check->inputs);
    job->plan = plan_job(&job->variant->command->job, job->label.seed,
                         (InputGate){&check->inputs, await_input, job}, error);
  }
  return job->plan != NULL;
}

static bool add_sources(OpenJob *job, Error *error) {
  const Command *command = job->variant->command;
  for (int i = 0; i < command->recipe_count; i++)
    if (!add_source(job, command->recipes[i], error))
      return false;
  for (const Reading *reading = job->plan->readings; reading; reading = reading->next)
    if (!add_source(job, reading->path, error))
      return false;
  return true;
}

// The plans of a line's seeds have the same notices, unless they read different files.
static void tell_of_plan(const OpenJob *job) {
  bool is_its_own = false;
  for (const Reading *reading = job->plan->readings; reading; reading = reading->next)
    is_its_own |= reading->pattern != NULL;
  if (is_its_own)
    tell(job->queue, job->line, job, job->plan->notices);
  else
    tell_if_new(job->queue, job->line, job->plan->notices, &job->line->told_of_plan);
}

static bool begin_frame_set(OpenJob *job, Error *error) {
  const Queue *queue = job->queue;
  if (!queue_mailbox(queue))
    return true;
  job->shown = frame_set_create(queue_mailbox(queue), &job->plan->graph, job_label(job),
                                queue->check->jobs, error);
  if (!job->shown)
    return false;
  if (job->sections < section_count(&job->plan->graph.picture)) // Other shards have the rest.
    frame_set_clear(job->shown);
  job->run.frames = job->shown->frames;
  return true;
}

static bool prepare_job(OpenJob *job, Error *error) {
  const Settings *settings = job_settings(job);
  if (!find_plan(job, error))
    return false;
  if (settings->explain && job->awaits_input && job->plan->dry_run) {
    on_warned(&job->run, "it cannot be explained until an earlier line has written its input");
    return true;
  }
  if (!plan_check_inputs(job->plan, error))
    return false;
  tell_of_plan(job);
  if (!add_sources(job, error))
    return false;
  if (!choose_device(job, error))
    return false;
  if (!settings->explain)
    return begin_frame_set(job, error);
  return print_schedule(job->queue->reports, &job->schedule, job_label(job), settings->json, error);
}

// The sections that this shard takes of a job, when `before` sections of other jobs come first.
static SectionShare shard_share(Shard shard, int64_t before) {
  return (SectionShare){.first = modulo(shard.index - 1 - before, shard.count),
                        .skip = shard.count - 1};
}

static bool start_job(Queue *queue, OpenLine *line, OpenVariant *variant, int64_t seed,
                      Error *error) {
  const SectionShare share = shard_share(queue->batch->outer->settings.shard, queue->sections_seen);
  const int64_t sections = section_count(&variant->command->job.picture);
  queue->sections_seen += sections;
  if (!check_wanted(queue, error))
    return false;
  if (++queue->jobs_seen > queue->check->jobs)
    return fail(error, "a recipe changed while the batch was running");
  if (share.first >= sections)
    return true;
  OpenJob *job = calloc(1, sizeof *job);
  if (!job)
    return fail_memory(error);
  *job = (OpenJob){.queue = queue,
                   .line = line,
                   .variant = variant,
                   .number = queue->jobs_seen,
                   .sections = divide_up(sections - share.first, share.skip + 1),
                   .place = queue->jobs_started,
                   .label = {line->line.line, seed, variant->command->swept},
                   .run = {.schedule = &job->schedule,
                           .sink = SINK_FILE,
                           .share = share,
                           .observer = {on_measured, on_completed, on_written, on_warned,
                                        on_advanced, announce_device},
                           .context = job}};
  line->users++;
  variant->users++;
  line->started = true;
  queue->jobs_started++;
  job->run.failed = !prepare_job(job, &job->run.error);
  OpenJob **end = &queue->oldest;
  while (*end)
    end = &(*end)->next;
  *end = job;
  if (!job->run.failed && !job_settings(job)->explain)
    run_start(queue->engine, &job->run);
  end_jobs(queue);
  return true;
}

static bool start_variant(Queue *queue, OpenLine *line, int64_t index, Error *error) {
  OpenVariant *variant = calloc(1, sizeof *variant);
  if (!variant)
    return fail_memory(error);
  variant->users = 1;
  const Command *command = command_variant(line->line.command, index, &variant->storage, error);
  variant->command = command;
  bool good = command != NULL;
  if (good && (line->line.line || index > 0)) // Those of the typed command have been given.
    tell_if_new(queue, line, command->notices, &line->told_of_words);
  int64_t seed = 0;
  if (good)
    for (SeedWalk walk = walk_seeds(command->settings.seeds); good && next_seed(&walk, &seed);)
      good = start_job(queue, line, variant, seed, error);
  drop_variant(variant);
  return good;
}

static bool start_line(Queue *queue, OpenLine *line, Error *error) {
  const Command *command = line->line.command;
  line->depfile.path = command->settings.explain ? NULL : command->settings.depfile;
  for (int64_t index = 0; index < command_variants(command); index++)
    if (!start_variant(queue, line, index, error))
      return blame_line(queue->batch, line->line.line, error);
  return true;
}

static bool start_all(Queue *queue, Error *error) {
  batch_rewind(queue->batch);
  bool good = true;
  while (good && !batch_is_done(queue->batch)) {
    OpenLine *line = calloc(1, sizeof *line);
    if (!line)
      return fail_memory(error);
    line->users = 1;
    good = batch_next(queue->batch, &line->line, error);
    if (good && line->line.command)
      good = start_line(queue, line, error);
    line->failed |= !good;
    drop_line(queue, line);
  }
  return good;
}

static bool open_depfile(Queue *queue, Error *error) {
  const Command *outer = queue->batch->outer;
  if (!outer->settings.batch || outer->settings.explain)
    return true;
  queue->depfile.path = outer->settings.depfile;
  bool good = depfile_add_source(&queue->depfile, outer->settings.batch, error);
  for (int i = 0; good && i < outer->recipe_count; i++)
    good = depfile_add_source(&queue->depfile, outer->recipes[i], error);
  return good;
}

// A lone job's error is the command's. Those of several have been printed already.
static bool fail_for_jobs(const Queue *queue, Error *error) {
  *error = queue->error;
  if (queue->check->jobs == 1 && !queue->batch->outer->settings.batch)
    return false;
  return fail(error, "%d of %d job%s failed", queue->failures, queue->jobs_started,
              queue->jobs_started > 1 ? "s" : "");
}

static bool run_queue(Queue *queue, Error *error) {
  if (!open_depfile(queue, error))
    return false;
  const bool started = start_all(queue, error);
  engine_drain(queue->engine);
  end_jobs(queue);
  progress_clear(&queue->progress);
  if (!started || !check_wanted(queue, error))
    return false;
  if (queue_mailbox(queue) && queue->failures == 0)
    mailbox_truncate(queue_mailbox(queue), queue->jobs_started);
  if (queue->failures > 0)
    return fail_for_jobs(queue, error);
  if (!depfile_write(&queue->depfile, queue->guard, error))
    return false;
  if (queue->depfile.warning.text[0])
    print_notices(&queue->batch->outer->settings, &(Notice){.text = queue->depfile.warning.text});
  return true;
}

bool run_jobs(Engine *engine, Guard *guard, Batch *batch, BatchCheck *check, FILE *reports,
              Error *error) {
  Queue queue = {.engine = engine,
                 .guard = guard,
                 .batch = batch,
                 .check = check,
                 .reports = reports,
                 .progress = progress_start(batch->outer->settings.quiet),
                 .failed = calloc((size_t)check->jobs + 1, sizeof(bool))};
  if (!queue.failed)
    return fail_memory(error);
  const bool done = run_queue(&queue, error);
  depfile_free(&queue.depfile);
  free(queue.failed);
  return done;
}
