#include "api/jobs.h"

#include <stdlib.h>

#include "api/queue.h"
#include "os/clock.h"

// ---- Ending ----

static void record_failure(Queue *queue, const OpenLine *line, const OpenJob *job, Error error) {
  blame_job(queue, line, job, &error);
  queue->failures++;
  queue->error = error;
  Context *context = queue->context;
  if ((queue->check->jobs == 1 && !line->line.line) || !context_progress(context, queue->progress))
    return;
  if (queue->failures == 1)
    context->first_failure = error;
  context_tell(context, GPUNOISE_ERROR, error.message);
}

static void release_line(Queue *queue, OpenLine *line) {
  if (--line->references > 0)
    return;
  Error error;
  const bool wanted = !line->failed && (line->started || !line->line.line);
  if (wanted && !depfile_write(&line->depfile, &error))
    record_failure(queue, line, NULL, error);
  else if (wanted && line->depfile.warning.text[0])
    tell_notices(queue, line, NULL, &(Notice){.text = line->depfile.warning.text});
  depfile_free(&line->depfile);
  batch_line_free(&line->line);
  free(line);
}

static void release_variant(OpenVariant *variant) {
  if (--variant->references > 0)
    return;
  command_free(&variant->built);
  free(variant);
}

static void end_jobs(Queue *queue) {
  while (queue->oldest && run_is_over(queue->context->engine, &queue->oldest->run)) {
    OpenJob *job = queue->oldest;
    queue->oldest = job->next;
    queue->sections_done += job->sections;
    const Viewer *viewer = &queue->context->viewer;
    if (job->view && !viewer->end(viewer->self, job->view, &job->run, job->index, &job->run.error))
      job->run.failed = true;
    queue->failed[job->number] = job->run.failed || job->run.stopped;
    job->line->failed |= queue->failed[job->number];
    if (job->run.failed)
      record_failure(queue, job->line, job, job->run.error);
    schedule_free(&job->schedule);
    plan_free(job->plan);
    release_variant(job->variant);
    release_line(queue, job->line);
    free(job);
  }
}

// ---- Starting ----

static void await_earlier_jobs(OpenJob *job) {
  job->awaits_input = true;
  engine_drain(job->queue->context->engine);
  end_jobs(job->queue);
}

// If an earlier job writes this input, waits for that job, and fails if it failed.
static bool await_input(void *context, const char *path, Error *error) {
  OpenJob *job = context;
  Queue *queue = job->queue;
  if (!path) { // Only the lines of a batch may read what others write.
    if (queue->batch->outer->settings.batch)
      await_earlier_jobs(job);
    return true;
  }
  const FileEntry *entry = file_table_entry(&queue->check->files, path, error);
  if (!entry)
    return false;
  if (!entry->writer || entry->writer >= job->number || path_is_stdin(path))
    return true;
  await_earlier_jobs(job);
  if (!queue->failed[entry->writer])
    return true;
  Line writer = {0};
  line_add(&writer, entry->writer_line ? "line %d" : "the job", entry->writer_line);
  return fail(error, "cannot read %s: %s, which writes it, failed", path, writer.text);
}

// A rerun is expected of the first variant of a --sweep, and of the first job of any command in a
// context that will run more commands.
static ReusePolicy reuse_policy(const OpenJob *job) {
  const Command *command = job->variant->command;
  const bool has_more_commands = !job->queue->context->runs_once;
  if (command->settings.explain)
    return REUSE_NOTHING;
  if ((has_more_commands && job->index == 0) ||
      (command->variant == 0 && command_variants(command) > 1))
    return REUSE_ALL;
  return has_more_commands || job->run.machine.jobs_after > 0 ? REUSE_REPEATED : REUSE_EARLIER;
}

static bool choose_device(OpenJob *job, Error *error) {
  const Queue *queue = job->queue;
  const int64_t shards = queue->batch->outer->settings.shard.count;
  Run *run = &job->run;
  run->graph = &job->plan->graph;
  run->machine = job_settings(job)->machine;
  run->machine.jobs_before = (job->number - 1) / shards;
  run->machine.jobs_after = (queue->check->jobs - job->number) / shards;
  run->machine.reuse = reuse_policy(job);
  job->start_ms = clock_ms();
  if (!run_choose(queue->context->engine, run, error))
    return false;
  announce_device(run);
  queue->check->ahead.job_bytes = job->schedule.bytes + job->schedule.reused_bytes;
  job->start_ms = clock_ms();
  return true;
}

static Plan *make_plan(OpenJob *job, Error *error) {
  BatchCheck *check = job->queue->check;
  Plan *first = check->first_plan;
  if (job->number == 1 && first) {
    check->first_plan = NULL;
    read_ahead_deliver(&check->ahead, job->number);
    return first;
  }
  raster_cache_age(&check->context->images);
  read_ahead_deliver(&check->ahead, job->number);
  return plan_job(&job->variant->command->job, job->label.seed,
                  (InputGate){&check->context->images, await_input, job}, error);
}

// `plan` may be NULL.
static bool add_sources(Depfile *depfile, const Command *command, const Plan *plan, Error *error) {
  bool good = true;
  for (int i = 0; good && i < command->expansion.recipe_count; i++)
    good = depfile_add_source(depfile, command->expansion.recipes[i], error);
  if (!plan)
    return good;
  for (const Reading *reading = plan->readings; good && reading; reading = reading->next)
    good = depfile_add_source(depfile, reading->path, error);
  for (const ListedFolder *folder = plan->folders; good && folder; folder = folder->next)
    good = depfile_add_source(depfile, folder->path, error);
  return good;
}

// All seeds of a line give the same notices, unless an input's name contains {seed}.
static void tell_plan_notices(const OpenJob *job) {
  bool depends_on_seed = false;
  for (const Reading *reading = job->plan->readings; reading; reading = reading->next)
    depends_on_seed |= reading->pattern != NULL;
  if (depends_on_seed)
    tell_notices(job->queue, job->line, job, job->plan->notices);
  else
    tell_new_notices(job->queue, job->line, job->plan->notices, &job->line->plan_hash);
}

static bool begin_showing(OpenJob *job, Error *error) {
  const Viewer *viewer = &job->queue->context->viewer;
  if (!viewer->begin)
    return true;
  job->view =
      viewer->begin(viewer->self, &job->run, job_label(job), job->queue->check->jobs, error);
  return job->view != NULL;
}

static bool prepare_job(OpenJob *job, Error *error) {
  const Settings *settings = job_settings(job);
  job->plan = make_plan(job, error);
  if (!job->plan)
    return false;
  if (settings->explain && job->awaits_input && job->plan->dry_run) {
    tell_notices(
        job->queue, job->line, job,
        &(Notice){.text = "it cannot be explained until an earlier line has written its input"});
    return true;
  }
  if (!plan_check_inputs(job->plan, error))
    return false;
  tell_plan_notices(job);
  const Command *command = job->variant->command;
  if (!add_sources(&job->line->depfile, command, job->plan, error) || !choose_device(job, error))
    return false;
  if (!settings->explain)
    return begin_showing(job, error);
  Text lines = {0};
  report_schedule(&lines, &job->schedule, job_label(job), settings->json);
  return context_report(job->queue->context, &lines, error);
}

// The files of a job that --update skips still belong in the depfiles and the reports.
static bool pass_over_job(Queue *queue, OpenLine *line, const Command *command, Error *error) {
  line->started = true;
  bool good = add_sources(&line->depfile, command, NULL, error);
  for (const JobFile *file = update_job(&queue->check->update, queue->jobs_seen)->files;
       good && file; file = file->next)
    good = file->is_output ? depfile_add_target(&line->depfile, file->path, error) &&
                                 tell_current_file(queue, &command->settings, file->path, error)
                           : depfile_add_source(&line->depfile, file->path, error);
  return good;
}

static bool start_job(Queue *queue, OpenLine *line, OpenVariant *variant, int64_t seed,
                      Error *error) {
  const SectionShare share = shard_share(queue->batch->outer->settings.shard, queue->sections_seen);
  const int64_t sections = section_count(&variant->command->job.picture);
  queue->sections_seen += sections;
  if (!check_not_cancelled(queue, error))
    return false;
  if (++queue->jobs_seen > queue->check->jobs)
    return fail(error, "a recipe changed while the batch was running");
  if (share.first >= sections)
    return true;
  if (update_skips(&queue->check->update, queue->jobs_seen)) {
    queue->sections_done += sections;
    return pass_over_job(queue, line, variant->command, error);
  }
  OpenJob *job = calloc(1, sizeof *job);
  if (!job)
    return fail_memory(error);
  *job = (OpenJob){.queue = queue,
                   .line = line,
                   .variant = variant,
                   .number = queue->jobs_seen,
                   .sections = divide_up(sections - share.first, share.skip + 1),
                   .index = queue->jobs_started,
                   .label = {line->line.line, seed, variant->command->expansion.swept},
                   .run = {.schedule = &job->schedule,
                           .stream = STREAM_FILE,
                           .storage = &queue->context->storage,
                           .share = share,
                           .observer = job_observer,
                           .context = job}};
  line->references++;
  variant->references++;
  line->started = true;
  queue->jobs_started++;
  job->run.failed = !prepare_job(job, &job->run.error);
  OpenJob **end = &queue->oldest;
  while (*end)
    end = &(*end)->next;
  *end = job;
  if (!job->run.failed && !job_settings(job)->explain)
    run_start(queue->context->engine, &job->run);
  end_jobs(queue);
  return true;
}

static bool start_variant(Queue *queue, OpenLine *line, int64_t index, Error *error) {
  OpenVariant *variant = calloc(1, sizeof *variant);
  if (!variant)
    return fail_memory(error);
  variant->references = 1;
  const Command *command = command_variant(line->line.command, index, &variant->built, error);
  variant->command = command;
  bool good = command != NULL;
  // The caller has already sent the notices of the outer command's first variant.
  if (good && (line->line.line || index > 0))
    tell_new_notices(queue, line, command->expansion.notices, &line->parse_hash);
  else if (good)
    line->parse_hash = hash_notices(command->expansion.notices);
  int64_t seed = 0;
  if (good)
    for (SeedWalk walk = walk_seeds(command->settings.seeds); good && next_seed(&walk, &seed);)
      good = start_job(queue, line, variant, seed, error);
  release_variant(variant);
  return good;
}

static bool start_line(Queue *queue, OpenLine *line, Error *error) {
  const Command *command = line->line.command;
  depfile_start(&line->depfile, command->storage,
                command->settings.explain ? NULL : command->settings.depfile);
  line->depfile.outer = &queue->depfile;
  // A folder's date changes when it gets a new file, which the pattern of --each may match.
  const FileList *files = variations_files(&command->script->variations);
  for (int i = 0; files && i < files->folder_count; i++)
    if (!depfile_add_source(&line->depfile, files->folders[i], error))
      return false;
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
    line->references = 1;
    good = batch_next(queue->batch, &line->line, error);
    if (good && line->line.command)
      good = start_line(queue, line, error);
    line->failed |= !good;
    release_line(queue, line);
  }
  return good;
}

static bool open_depfile(Queue *queue, Error *error) {
  const Command *outer = queue->batch->outer;
  if (!outer->settings.batch || outer->settings.explain)
    return true;
  depfile_start(&queue->depfile, outer->storage, outer->settings.depfile);
  return depfile_add_source(&queue->depfile, outer->settings.batch, error) &&
         add_sources(&queue->depfile, outer, NULL, error);
}

// A single job's error becomes the command's error. With several jobs, each error has already been
// sent as a message, so only the count is given.
static bool fail_for_jobs(const Queue *queue, Error *error) {
  *error = queue->error;
  if (queue->check->jobs == 1 && !queue->batch->outer->settings.batch)
    return false;
  return fail(error, "%d of %d job%s failed", queue->failures, queue->jobs_started,
              queue->jobs_started > 1 ? "s" : "");
}

// Passing over the jobs one by one would build each variant again.
static bool has_nothing_to_do(const Queue *queue) {
  const Settings *settings = &queue->batch->outer->settings;
  return queue->check->update.current_jobs == queue->check->jobs && !settings->batch &&
         !settings->depfile && !settings->json && !is_verbose(settings);
}

static bool run_queue(Queue *queue, Error *error) {
  if (has_nothing_to_do(queue))
    return true;
  if (!open_depfile(queue, error))
    return false;
  const bool started = start_all(queue, error);
  engine_drain(queue->context->engine);
  end_jobs(queue);
  if (!started || !check_not_cancelled(queue, error))
    return false;
  if (queue->failures > 0)
    return fail_for_jobs(queue, error);
  const Viewer *viewer = &queue->context->viewer;
  if (viewer->finish)
    viewer->finish(viewer->self, queue->jobs_started);
  if (!depfile_write(&queue->depfile, error))
    return false;
  if (queue->depfile.warning.text[0])
    context_tell_notices(queue->context, &queue->batch->outer->settings,
                         &(Notice){.text = queue->depfile.warning.text});
  return true;
}

bool run_jobs(BatchCheck *check, Error *error) {
  engine_recover(check->context->engine);
  if (check->jobs == 0)
    context_tell_notices(check->context, &check->batch.outer->settings,
                         &(Notice){.text = "the batch has no commands"});
  Queue queue = {check->context, &check->batch, check,
                 .failed = calloc((size_t)check->jobs + 1, sizeof(bool))};
  if (!queue.failed)
    return fail_memory(error);
  const bool done = run_queue(&queue, error);
  depfile_free(&queue.depfile);
  free(queue.failed);
  return done;
}
