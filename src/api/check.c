#include "api/check.h"

#include <string.h>

#include "api/conflicts.h"
#include "base/hash.h"
#include "io/names.h"
#include "plan/step.h"

static bool record_job(const VariantCheck *checking, const Plan *plan, int64_t seed, Error *error) {
  BatchCheck *check = checking->check;
  const Settings *settings = &checking->command->settings;
  const bool follows_work = checking->line->line && check->jobs > check->update.current_jobs;
  const UpdatedJob job = {
      hash_text(hash_number(checking->command->words_hash, (uint64_t)seed), VERSION),
      .must_run = plan->graph.reports || (plan->folders && follows_work)};
  const size_t inputs_before = check->ahead.inputs.size;
  check->jobs++;
  check->sections += section_count(&plan->graph.picture);
  if (!update_begin_job(&check->update, settings->update ? &job : NULL, error) ||
      !record_job_files(checking, plan, seed, error) ||
      !update_end_job(&check->update, !settings->explain, error))
    return false;
  if (update_skips(&check->update, check->jobs))
    check->ahead.inputs.size = inputs_before;
  return true;
}

// Jobs and files are counted before any is recorded, so that a command over the limits is refused
// quickly. The count assumes that the remaining variants are like the first.
static bool record_variant(const VariantCheck *checking, const Plan *plan, Error *error) {
  const Command *command = checking->command;
  BatchCheck *check = checking->check;
  const int64_t seeds = command->settings.seeds.count;
  const int64_t variants = command->variant == 0 ? command_variants(command) : 1;
  if (check->jobs + seeds * variants > MAX_JOBS)
    return refuse(error, "a command, over all its shards, has at most %d jobs", MAX_JOBS);
  int64_t writes = 0;
  for (const Output *output = plan->graph.outputs; output; output = output->next)
    writes += smaller(output_file_count(&plan->graph.picture, output), MAX_FILES + 1) * seeds;
  if (check->writes + writes * variants > MAX_FILES)
    return refuse(error, "a command, over all its shards, writes at most %d files", MAX_FILES);
  check->writes += writes;
  int64_t seed = 0;
  for (SeedWalk walk = walk_seeds(command->settings.seeds); next_seed(&walk, &seed);)
    if (!record_job(checking, plan, seed, error))
      return false;
  return record_text_files(checking, error);
}

static bool is_first_of_its_file(const Plan *plan, const Reading *reading) {
  const Reading *first = plan->readings;
  while (strcmp(first->path, reading->path) != 0)
    first = first->next;
  return first == reading;
}

// Plans the command's first job. If it has several inputs, a dry run finds them first, so that they
// can be decoded at once.
static Plan *plan_first_job(BatchCheck *check, const Job *job, Error *error) {
  int inputs = 0;
  for (int i = 0; i < job->step_count; i++)
    inputs += count_step_inputs(&job->steps[i]);
  Plan *dry_run = inputs > 1 ? plan_dry_run(job, &(Error){0}) : NULL;
  ReadAhead ahead = {check->context};
  for (const Reading *reading = dry_run ? dry_run->readings : NULL; reading;
       reading = reading->next)
    if (reading->reader && is_first_of_its_file(dry_run, reading))
      (void)read_ahead_add(&ahead, 1, &job->machine, reading->path, reading->hint, &(Error){0});
  plan_free(dry_run);
  read_ahead_deliver(&ahead, 1);
  read_ahead_free(&ahead);
  return plan_job(job, job->picture.seed, (InputGate){&check->context->images}, error);
}

static bool writes_file_for_each_slice(const Plan *plan) {
  bool used[NAME_FIELDS] = {0};
  for (const Output *output = plan->graph.outputs; output; output = output->next)
    if (output->path)
      (void)find_name_fields(output->path, used, &(Error){0});
  return used[NAME_SLICE];
}

// If an input decides how many files a job writes, only a real plan finds them all. The job itself
// reports an input that cannot be read.
static Plan *plan_for_names(BatchCheck *check, const Job *job, bool may_read, Error *error) {
  Plan *plan = plan_dry_run(job, error);
  if (!plan || !may_read || !plan->slices_unknown || !writes_file_for_each_slice(plan))
    return plan;
  Plan *real = plan_job(job, job->picture.seed, (InputGate){&check->context->images}, &(Error){0});
  if (!real)
    return plan;
  plan_free(plan);
  return real;
}

static bool check_variant(const VariantCheck *checking, Error *error) {
  const Command *command = checking->command;
  const Job *job = &command->job;
  BatchCheck *check = checking->check;
  const bool is_first = checking->line->line == 0 && command->variant == 0 &&
                        !command->settings.update &&
                        (command->settings.bench || !variant_file(&command->script->variations, 0));
  Plan *plan = is_first ? plan_first_job(check, job, error)
                        : plan_for_names(check, job, checking->line->line == 0, error);
  const bool good = plan ? record_variant(checking, plan, error) : blame_variant(command, error);
  if (is_first)
    check->first_plan = plan;
  else
    plan_free(plan);
  return good;
}

static bool check_line(const BatchLine *line, BatchCheck *check, Error *error) {
  bool good = true;
  for (int64_t variant = 0; good && variant < command_variants(line->command); variant++) {
    Command built = {0};
    const Command *command = command_variant(line->command, variant, &built, error);
    good = command && check_variant(&(VariantCheck){line, check, command, check->jobs}, error);
    command_free(&built);
  }
  return good ? true : blame_line(&check->batch, line->line, error);
}

// Collects, over all lines, how the outer command's sweeps were used, and which parameters the
// recipes declare.
typedef struct {
  Parameter *swept, *declared;
  Arena arena;
} SweepUse;

static bool record_sweeps(SweepUse *use, const Command *command, Error *error) {
  for (const Parameter *next = command->expansion.swept; next; next = next->next) {
    Parameter *known = parameter_named(use->swept, next->name, strlen(next->name));
    if (known) {
      known->used_in_out_dir |= next->used_in_out_dir;
      known->used_elsewhere |= next->used_elsewhere;
    } else if (!command->outer && !parameter_add(&use->swept, *next, &use->arena, error)) {
      return false;
    }
  }
  // The error message lists the parameters of the first line that declares any.
  const bool wants_names = use->swept && !use->declared;
  for (const Parameter *next = command->expansion.declared; wants_names && next;
       next = next->next) {
    const Parameter copy = {.name = arena_string(&use->arena, next->name)};
    if (!copy.name)
      return fail_memory(error);
    if (!parameter_add(&use->declared, copy, &use->arena, error))
      return false;
  }
  return true;
}

static bool check_lines(BatchCheck *check, Error *error) {
  Batch *batch = &check->batch;
  SweepUse use = {0};
  bool good = record_sweeps(&use, batch->outer, error);
  for (batch_rewind(batch); good && !batch_is_done(batch);) {
    BatchLine line;
    good = batch_next(batch, &line, error);
    if (good && line.command)
      good = check_line(&line, check, error) && record_sweeps(&use, line.command, error);
    batch_line_free(&line);
  }
  for (const Parameter *swept = use.swept; good && swept; swept = swept->next)
    good = variation_check_use(swept, use.declared, error);
  arena_free(&use.arena);
  return good;
}

bool check_command(Context *context, const Command *command, BatchCheck *check, Error *error) {
  const Settings *outer = &command->settings;
  *check = (BatchCheck){.context = context,
                        .batch = {command},
                        .files = {&context->storage},
                        .ahead = {context},
                        .update = {&context->storage},
                        .uses_stdin = outer->batch && path_is_stdin(outer->batch)};
  raster_cache_age(&context->images);
  if (!batch_open(&check->batch, error) || !check_lines(check, error))
    return false;
  return !outer->batch ||
         record_text_files(&(VariantCheck){&(BatchLine){0}, check, command}, error);
}

void check_free(BatchCheck *check) {
  read_ahead_free(&check->ahead);
  update_free(&check->update);
  file_table_free(&check->files);
  plan_free(check->first_plan);
  batch_close(&check->batch);
}
