// What the user is told of a job as it runs, and what its files add to the depfiles.
#include <inttypes.h>
#include <string.h>

#include "base/hash.h"
#include "cli/queue.h"
#include "os/clock.h"

void blame_job(const Queue *queue, const OpenLine *line, const OpenJob *job, Error *error) {
  if (job && job_settings(job)->seeds.count > 1)
    error_prefix(error, "seed %" PRId64, job->label.seed);
  if (job)
    (void)blame_variant(job->variant->command, error);
  (void)blame_line(queue->batch, line->line.line, error);
}

void tell_notices(Queue *queue, const OpenLine *line, const OpenJob *job, const Notice *notices) {
  for (const Notice *notice = notices; notice; notice = notice->next) {
    Error blamed;
    error_set(&blamed, STATUS_DONE, "%s", notice->text);
    blame_job(queue, line, job, &blamed);
    progress_clear(&queue->progress);
    print_notices(&line->line.command->settings,
                  &(Notice){.kind = notice->kind, .text = blamed.message});
  }
}

void tell_if_new(Queue *queue, const OpenLine *line, const Notice *notices, uint64_t *told) {
  uint64_t hash = 0;
  for (const Notice *notice = notices; notice; notice = notice->next)
    hash = hash_text(hash, notice->text);
  if (hash != *told)
    tell_notices(queue, line, NULL, notices);
  *told = hash;
}

// ---- What the engine tells ----

static bool on_measured(const Run *run, const Summary *summaries, int count, Error *error) {
  const OpenJob *job = run->context;
  Queue *queue = job->queue;
  if (job_settings(job)->bench)
    return true;
  progress_clear(&queue->progress);
  if (!print_stats(queue->reports, summaries, count, job_label(job), job->plan->readings,
                   job_settings(job)->json, error))
    return false;
  return flush_stdout(error);
}

static void on_warned(const Run *run, const char *text) {
  const OpenJob *job = run->context;
  tell_notices(job->queue, job->line, job, &(Notice){.text = text});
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

static bool on_written(const Run *run, const RunFile *file, Error *error) {
  const Writer *writer = &file->writer;
  const Meaning meaning = file->output->image.meaning;
  const OpenJob *job = run->context;
  Queue *queue = job->queue;
  const Settings *settings = job_settings(job);
  if (writer->format == &format_shown)
    return true;
  const bool json = settings->json && !settings->bench;
  if (json || is_verbose(settings))
    progress_clear(&queue->progress);
  const double ms = clock_ms() - job->start_ms;
  Line usage = {0};
  if (!file->output->array && meaning.reason)
    line_add(&usage, "; its usage is %s, because %s", usage_names[meaning.usage], meaning.reason);
  if (is_verbose(settings))
    tell_user("wrote %s, %" PRId64 "x%" PRId64 ", in %.1f ms%s", writer->sink.path,
              writer->layout.width, writer->layout.height / writer->layout.slices, ms, usage.text);
  return json ? print_file(queue->reports, run, file, job->label.swept, job->plan->readings, ms,
                           error)
              : true;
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

void announce_device(const Run *run) {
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

const Observer job_observer = {on_measured, on_completed, on_written,
                               on_warned,   on_advanced,  announce_device};
