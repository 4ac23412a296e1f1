// Responds to the events of a running job: sends its messages, reports and progress, keeps its
// outputs in memory, and adds its files to the depfiles.
#include <inttypes.h>
#include <string.h>

#include "api/queue.h"
#include "base/hash.h"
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
    context_tell_notices(queue->context, &line->line.command->settings,
                         &(Notice){.kind = notice->kind, .text = blamed.message});
  }
}

uint64_t hash_notices(const Notice *notices) {
  uint64_t hash = 0;
  for (const Notice *notice = notices; notice; notice = notice->next)
    hash = hash_text(hash, notice->text);
  return hash;
}

void tell_new_notices(Queue *queue, const OpenLine *line, const Notice *notices,
                      uint64_t *last_hash) {
  const uint64_t hash = hash_notices(notices);
  if (hash != *last_hash)
    tell_notices(queue, line, NULL, notices);
  *last_hash = hash;
}

bool tell_current_file(Queue *queue, const Settings *settings, const char *path, Error *error) {
  if (is_verbose(settings)) {
    Error detail;
    error_set(&detail, STATUS_DONE, "%s is up to date", path);
    context_tell(queue->context, GPUNOISE_DETAIL, detail.message);
  }
  if (!settings->json)
    return true;
  Text line = {0};
  report_current_file(&line, path);
  return context_report(queue->context, &line, error);
}

// ---- The engine's callbacks ----

static bool on_measured(const Run *run, const Report *report, const Summary *summaries,
                        Error *error) {
  const OpenJob *job = run->context;
  Queue *queue = job->queue;
  if (job_settings(job)->bench)
    return true;
  Text lines = {0};
  report_measured(&lines, report, summaries, job_label(job), job->plan->readings,
                  job_settings(job)->json);
  return context_report(queue->context, &lines, error);
}

static void on_warned(const Run *run, const char *text) {
  const OpenJob *job = run->context;
  tell_notices(job->queue, job->line, job, &(Notice){.text = text});
}

static void tell_reused(const OpenJob *job) {
  const Schedule *schedule = &job->schedule;
  Line steps = {0};
  const StepName *last = NULL;
  for (const Kept *kept = schedule->kept; kept < schedule->kept + schedule->kept_count; kept++)
    if (kept->first_sweep == NONE && kept->node->step != last) {
      line_add(&steps, last ? "; %s" : "reused earlier results of %s", kept->node->step->label);
      last = kept->node->step;
    }
  if (last)
    context_tell(job->queue->context, GPUNOISE_DETAIL, steps.text);
}

// If the command has only one job, its depfile is committed together with that job's outputs.
static bool on_completed(Run *run, Error *error) {
  const OpenJob *job = run->context;
  Depfile *depfile = &job->line->depfile;
  WatchList *watched = job->queue->context->storage.watched;
  if (!check_not_cancelled(job->queue, error))
    return false;
  if (is_verbose(job_settings(job)))
    tell_reused(job);
  for (const RunFile *file = run->files; watched && file; file = file->next)
    watch_list_expect_write(watched, file->writer.stream.path);
  for (const RunFile *file = run->files; file; file = file->next)
    if (!depfile_add_target(depfile, file->writer.stream.path, error))
      return false;
  if (!depfile->path || !run->files || job_settings(job)->seeds.count > 1 ||
      command_variants(job->variant->command) > 1)
    return true;
  run->last_file = &depfile->file;
  return depfile_prepare(depfile, error);
}

// On failure this drops the job's earlier outputs too, because a job yields all or none.
static bool keep_in_memory(OpenJob *job, RunFile *file, Error *error) {
  Context *context = job->queue->context;
  Storage *storage = &context->storage;
  Stream *stream = &file->writer.stream;
  const Layout *layout = &file->writer.layout;
  const Buffer bytes = stream->held;
  stream->held = (Buffer){0};
  if (storage_add_output(storage, stream->path, bytes, error)) {
    const MemoryFile *kept =
        (const MemoryFile *)storage->outputs.data + storage_output_count(storage) - 1;
    const gpunoise_output output = {kept->name,
                                    bytes.data,
                                    bytes.size,
                                    {layout->width, layout_slice_size(layout).height,
                                     layout->slices, layout->channels,
                                     layout->half ? 16 : layout->depth},
                                    usage_names[file->output->image.meaning.usage]};
    if (buffer_append(&context->outputs, &output, sizeof output, error))
      return true;
  }
  context_keep_outputs(context, job->outputs_before);
  return false;
}

static void tell_file_written(const OpenJob *job, const RunFile *file, double ms) {
  const Writer *writer = &file->writer;
  const Meaning meaning = file->output->image.meaning;
  Error detail;
  error_set(&detail, STATUS_DONE, "wrote %s, %" PRId64 "x%" PRId64 ", in %.1f ms",
            writer->stream.path, writer->layout.width, layout_slice_size(&writer->layout).height,
            ms);
  if (meaning.reason)
    error_set(&detail, STATUS_DONE, "%s; its usage is %s, because %s", detail.message,
              usage_names[meaning.usage], meaning.reason);
  context_tell(job->queue->context, GPUNOISE_DETAIL, detail.message);
}

static bool on_written(const Run *run, RunFile *file, Error *error) {
  OpenJob *job = run->context;
  Context *context = job->queue->context;
  const Settings *settings = job_settings(job);
  if (file == run->files)
    job->outputs_before = storage_output_count(&context->storage);
  if (file->stream == STREAM_MEMORY && !keep_in_memory(job, file, error))
    return false;
  Error trouble;
  if (file == run->files &&
      !update_record(&job->queue->check->update, job->number, run, job->plan->readings, &trouble) &&
      !settings->quiet)
    context_tell(context, GPUNOISE_WARNING, trouble.message);
  const double ms = clock_ms() - job->start_ms;
  if (is_verbose(settings))
    tell_file_written(job, file, ms);
  if (!settings->json || settings->bench)
    return true;
  Text line = {0};
  report_file(&line, run, file, job->label.swept, job->plan->readings, ms);
  return context_report(context, &line, error);
}

static void on_advanced(Run *run) {
  Queue *queue = ((const OpenJob *)run->context)->queue;
  double sections = (double)queue->sections_done;
  for (const OpenJob *job = queue->oldest; job; job = job->next)
    sections += (double)job->sections * job->run.progress;
  const double shards = (double)queue->batch->outer->settings.shard.count;
  queue->progress = fmax(queue->progress, sections * shards / (double)queue->check->sections);
  if (!context_progress(queue->context, queue->progress))
    run->stopped = true;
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
  if (run->reason == REASON_GPU_FAILED && run->error.message[0])
    line_add(&device, " (%s)", run->error.message);
  line_add(&device, "; ready in %.1f ms", clock_ms() - job->start_ms);
  context_tell(queue->context, GPUNOISE_DETAIL, device.text);
}

const Observer job_observer = {on_measured, on_completed, on_written,
                               on_warned,   on_advanced,  announce_device};
