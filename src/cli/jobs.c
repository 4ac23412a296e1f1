#include "cli/jobs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/depfile.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "os/clock.h"

// A line lives until its last job has ended.
typedef struct {
  BatchLine line;
  Depfile depfile;
  int users;
  bool failed, started;
} OpenLine;

typedef struct OpenJob {
  struct OpenJob *next;
  struct Queue *queue;
  OpenLine *line;
  int32_t number;
  int64_t tiles; // That this shard takes.
  double start_ms;
  Graph graph;
  Run run;
} OpenJob;

typedef struct Queue {
  Engine *engine;
  Guard *guard;
  Batch *batch;
  Survey *survey;
  FILE *reports;
  Depfile depfile; // The batch's own.
  Progress progress;
  OpenJob *oldest;
  int32_t jobs_seen, jobs_started, failures;
  int64_t tiles_seen, tiles_done;
  bool *failed; // By job number.
  Error error;  // Of the only job.
  Line device;  // As last announced.
} Queue;

static const Settings *job_settings(const OpenJob *job) {
  return &job->line->line.command->settings;
}

static bool is_verbose(const Settings *settings) {
  return settings->verbose && !settings->quiet;
}

// Says which of several jobs a message is about. `job` may be NULL.
static void blame_job(const Queue *queue, const OpenLine *line, const OpenJob *job, Error *error) {
  if (job && job_settings(job)->seeds.count > 1)
    error_prefix(error, "seed %" PRId64, job->graph.picture.seed);
  (void)blame_line(queue->batch, line->line.line, error);
}

// ---- What the engine tells ----

static bool on_measured(const Run *run, const Measurement *measurement, Error *error) {
  const OpenJob *job = run->context;
  Queue *queue = job->queue;
  progress_clear(&queue->progress);
  if (measurement->flat_step && !job_settings(job)->quiet) {
    Error warning;
    (void)fail(&warning, "%s: the run ended as a flat picture", measurement->flat_step);
    blame_job(queue, job->line, job, &warning);
    fprintf(stderr, "gpunoise: warning: %s\n", warning.message);
  }
  const StatsLabel label = {job->line->line.line, job->graph.picture.seed};
  return !measurement->report || job_settings(job)->bench ||
         print_stats(queue->reports, measurement, queue->survey->jobs > 1 ? &label : NULL,
                     job_settings(job)->json, error);
}

static bool on_written(const Run *run, const Writer *writer, Error *error) {
  const OpenJob *job = run->context;
  Queue *queue = job->queue;
  const Settings *settings = job_settings(job);
  const bool json = settings->json && !settings->bench;
  if (json || is_verbose(settings))
    progress_clear(&queue->progress);
  const double ms = clock_ms() - job->start_ms;
  if (is_verbose(settings))
    fprintf(stderr, "gpunoise: wrote %s, %" PRId64 "x%" PRId64 ", in %.1f ms\n", writer->sink.path,
            writer->layout.width, writer->layout.height / writer->layout.slices, ms);
  return (!json || print_file(queue->reports, run, writer, ms, error)) &&
         depfile_add_target(&job->line->depfile, writer->sink.path, error) &&
         depfile_add_target(&queue->depfile, writer->sink.path, error);
}

static void on_advanced(const Run *run) {
  Queue *queue = ((const OpenJob *)run->context)->queue;
  double tiles = (double)queue->tiles_done;
  for (const OpenJob *job = queue->oldest; job; job = job->next)
    tiles += (double)job->tiles * job->run.progress;
  progress_show(&queue->progress, tiles * (double)queue->batch->outer->settings.shard.count /
                                      (double)queue->survey->tiles);
}

static const Observer observer = {on_measured, on_written, on_advanced};

// ---- Ending ----

static void note_failure(Queue *queue, const OpenLine *line, const OpenJob *job, Error error) {
  blame_job(queue, line, job, &error);
  queue->failures++;
  queue->error = error;
  progress_clear(&queue->progress);
  if (queue->survey->jobs > 1 || line->line.line)
    fprintf(stderr, "gpunoise: %s\n", error.message);
}

static void drop_line(Queue *queue, OpenLine *line) {
  if (--line->users > 0)
    return;
  Error error;
  const bool wanted = !line->failed && (line->started || !line->line.line);
  if (wanted && !depfile_write(&line->depfile, queue->guard, &error))
    note_failure(queue, line, NULL, error);
  depfile_free(&line->depfile);
  batch_line_free(&line->line);
  free(line);
}

static void warn_of_non_finite(const OpenJob *job) {
  for (const Output *output = job->graph.outputs; output; output = output->next)
    if (output->non_finite && !job_settings(job)->quiet) {
      progress_clear(&job->queue->progress);
      fprintf(stderr,
              "gpunoise: warning: %s: %" PRId64
              " pixel%s with NaN or infinity, written as 0 or clamped\n",
              output->path, output->non_finite, output->non_finite > 1 ? "s" : "");
    }
}

static void end_jobs(Queue *queue) {
  while (queue->oldest && run_is_over(&queue->oldest->run)) {
    OpenJob *job = queue->oldest;
    queue->oldest = job->next;
    queue->tiles_done += job->tiles;
    queue->failed[job->number] = job->run.failed;
    job->line->failed |= job->run.failed;
    if (job->run.failed)
      note_failure(queue, job->line, job, job->run.error);
    else
      warn_of_non_finite(job);
    graph_free(&job->graph);
    drop_line(queue, job->line);
    free(job);
  }
}

// ---- Starting ----

static bool add_source(OpenJob *job, const char *path, Error *error) {
  return depfile_add_source(&job->line->depfile, path, error) &&
         depfile_add_source(&job->queue->depfile, path, error);
}

// Lets the earlier jobs that write this job's inputs end, and fails if one of them did.
static bool await_inputs(OpenJob *job, const Graph *rehearsal, Error *error) {
  Queue *queue = job->queue;
  for (const Reading *reading = rehearsal->readings; reading; reading = reading->next) {
    const LedgerEntry *entry = ledger_entry(&queue->survey->files, reading->path, error);
    if (!entry || !add_source(job, reading->path, error))
      return false;
    if (!entry->writer || entry->writer >= job->number || strcmp(reading->path, "-") == 0)
      continue;
    engine_drain(queue->engine);
    end_jobs(queue);
    Line writer = {0};
    line_add(&writer, entry->writer_line ? "line %d" : "the job", entry->writer_line);
    if (queue->failed[entry->writer])
      return fail(error, "cannot read %s: %s, which writes it, failed", reading->path, writer.text);
  }
  return true;
}

static bool choose_device(OpenJob *job, Error *error) {
  Queue *queue = job->queue;
  const double start = clock_ms();
  const Machine machine = machine_for(&job->line->line.command->job, &job->graph);
  if (!engine_choose(queue->engine, &machine, &job->run.device, error))
    return false;
  if (!is_verbose(job_settings(job)) ||
      strcmp(describe_device(&job->run.device).text, queue->device.text) == 0)
    return true;
  queue->device = describe_device(&job->run.device);
  progress_clear(&queue->progress);
  fprintf(stderr, "gpunoise: %s; ready in %.1f ms\n", queue->device.text, clock_ms() - start);
  return true;
}

static bool prepare_job(OpenJob *job, const Graph *rehearsal, int64_t seed, Error *error) {
  const Command *command = job->line->line.command;
  Job seeded = command->job;
  job->graph.picture.seed = seeded.picture.seed = seed;
  for (int i = 0; i < command->recipe_count; i++)
    if (!add_source(job, command->recipes[i], error))
      return false;
  return await_inputs(job, rehearsal, error) && plan_job(&seeded, &job->graph, error) &&
         choose_device(job, error);
}

// The tiles that this shard takes of a job, when `before` tiles of other jobs come first.
static TileShare shard_share(Shard shard, int64_t before) {
  return (TileShare){.first = modulo(shard.index - 1 - before, shard.count),
                     .skip = shard.count - 1};
}

static bool start_job(Queue *queue, OpenLine *line, const Graph *rehearsal, int64_t seed,
                      Error *error) {
  const TileShare share = shard_share(queue->batch->outer->settings.shard, queue->tiles_seen);
  const int64_t tiles = tile_count(&rehearsal->picture);
  queue->tiles_seen += tiles;
  if (++queue->jobs_seen > queue->survey->jobs)
    return fail(error, "a recipe changed while the batch was running");
  if (share.first >= tiles)
    return true;
  OpenJob *job = calloc(1, sizeof *job);
  if (!job)
    return fail_memory(error);
  *job = (OpenJob){
      .queue = queue,
      .line = line,
      .number = queue->jobs_seen,
      .tiles = divide_up(tiles - share.first, share.skip + 1),
      .run = {.graph = &job->graph, .share = share, .observer = &observer, .context = job}};
  line->users++;
  line->started = true;
  queue->jobs_started++;
  job->run.failed = !prepare_job(job, rehearsal, seed, &job->run.error);
  OpenJob **end = &queue->oldest;
  while (*end)
    end = &(*end)->next;
  *end = job;
  job->start_ms = clock_ms();
  if (!job->run.failed)
    engine_start(queue->engine, &job->run);
  end_jobs(queue);
  return true;
}

static bool start_line(Queue *queue, OpenLine *line, Error *error) {
  const Command *command = line->line.command;
  line->depfile.path = command->settings.depfile;
  Graph rehearsal;
  bool good = rehearse_job(&command->job, &rehearsal, error);
  int64_t seed = 0;
  for (SeedWalk walk = walk_seeds(command->settings.seeds); good && next_seed(&walk, &seed);)
    good = start_job(queue, line, &rehearsal, seed, error);
  graph_free(&rehearsal);
  return good || blame_line(queue->batch, line->line.line, error);
}

static bool start_all(Queue *queue, Error *error) {
  batch_rewind(queue->batch);
  bool good = true;
  for (bool more = true; good && more;) {
    OpenLine *line = calloc(1, sizeof *line);
    if (!line)
      return fail_memory(error);
    line->users = 1;
    good = batch_next(queue->batch, &line->line, error) &&
           (!line->line.command || start_line(queue, line, error));
    more = line->line.command != NULL;
    line->failed |= !good;
    drop_line(queue, line);
  }
  return good;
}

static bool open_depfile(Queue *queue, Error *error) {
  const Command *outer = queue->batch->outer;
  if (!outer->settings.batch)
    return true;
  queue->depfile.path = outer->settings.depfile;
  bool good = depfile_add_source(&queue->depfile, outer->settings.batch, error);
  for (int i = 0; good && i < outer->recipe_count; i++)
    good = depfile_add_source(&queue->depfile, outer->recipes[i], error);
  return good;
}

bool run_jobs(Engine *engine, Guard *guard, Batch *batch, Survey *survey, Error *error) {
  Queue queue = {.engine = engine,
                 .guard = guard,
                 .batch = batch,
                 .survey = survey,
                 .reports = survey->uses_stdout ? stderr : stdout,
                 .progress = progress_start(batch->outer->settings.quiet),
                 .failed = calloc((size_t)survey->jobs + 1, sizeof(bool))};
  bool good = (queue.failed || fail_memory(error)) && open_depfile(&queue, error) &&
              start_all(&queue, error);
  engine_drain(engine);
  end_jobs(&queue);
  progress_clear(&queue.progress);
  if (good && queue.failures) {
    *error = queue.error;
    good = (survey->jobs > 1 || batch->outer->settings.batch) &&
           fail(error, "%d of %d job%s failed", queue.failures, queue.jobs_started,
                queue.jobs_started > 1 ? "s" : "");
  }
  good = good && depfile_write(&queue.depfile, guard, error);
  depfile_free(&queue.depfile);
  free(queue.failed);
  return good;
}
