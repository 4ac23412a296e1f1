#include "api/check.h"

#include <string.h>

#include "base/hash.h"
#include "io/names.h"
#include "os/process.h"
#include "plan/step.h"

typedef struct {
  const BatchLine *line;
  BatchCheck *check;
  const Command *command; // The variant that is being checked.
  int32_t earlier_jobs;   // The number of jobs before this variant.
} VariantCheck;

static const Storage *storage_of(const VariantCheck *checking) {
  return &checking->check->context->storage;
}

static bool is_sharded(const VariantCheck *checking) {
  return checking->check->batch.outer->settings.shard.count > 1;
}

static bool refuse_order(const char *path, const char *verb, int line, Error *error) {
  Line who = {0};
  line_add(&who, line ? "line %d" : "another job", line);
  return refuse(error, "%s %s %s, and under --shard the two could run in either order", who.text,
                verb, path);
}

static bool refuse_overwrite(const char *path, Error *error) {
  return refuse(error, "%s would be overwritten, and it is also read", path);
}

static bool refuse_replacement(const char *path, Error *error) {
  return refuse(error,
                "%s is an input, and an output that is named through --out-dir or a placeholder "
                "would replace it; give the output another name",
                path);
}

static bool check_name(const char *written, Error *error) {
  const char *fault = path_fault(written);
  return fault ? refuse(error, "cannot write %s: %s", written, fault) : true;
}

// Records a recipe, batch or shader that is read, or a depfile that is `written`.
static bool record_text_file(const VariantCheck *checking, const char *path, bool written,
                             Error *error) {
  if (storage_is_stream(storage_of(checking), path))
    return true;
  if (written && !storage_on_disk(storage_of(checking), path, ACCESS_WRITE))
    return refuse(error, "--depfile %s: it lies in no folder that may be written", path);
  if (written && !check_name(path, error))
    return false;
  FileEntry *entry = file_table_entry(&checking->check->files, path, error);
  if (!entry)
    return false;
  if (entry->writer || (written && (entry->reader || entry->is_text)))
    return written && entry->writer
               ? refuse(error, "the same file would be written twice: %s", path)
               : refuse_overwrite(path, error);
  entry->is_text = true;
  entry->writer = written ? MAX_JOBS + 1 : 0; // A depfile is written after every job.
  return true;
}

static bool record_text_files(const VariantCheck *checking, Error *error) {
  const Command *command = checking->command;
  const Settings *settings = &command->settings;
  if (settings->depfile && strstr(settings->depfile, "{seed"))
    return refuse(error,
                  "--depfile %s: one depfile covers all the seeds, so its name takes no {seed}",
                  settings->depfile);
  const Expansion *expansion = &command->expansion;
  for (int i = 0; i < expansion->recipe_count; i++)
    if (path_is_stdin(expansion->recipes[i]) && checking->line->line)
      return refuse(error, "--recipe - cannot be used in a line of a batch");
    else if (!record_text_file(checking, expansion->recipes[i], false, error))
      return false;
  if (command->variant > 0)
    return true;
  if (settings->batch && !record_text_file(checking, settings->batch, false, error))
    return false;
  return settings->depfile ? record_text_file(checking, settings->depfile, true, error) : true;
}

// Whether this shard runs the job that is being recorded.
static bool runs_job(const VariantCheck *checking) {
  const BatchCheck *check = checking->check;
  const int64_t sections = section_count(&checking->command->job.picture);
  return shard_share(check->batch.outer->settings.shard, check->sections - sections).first <
         sections;
}

static bool record_read(const VariantCheck *checking, const char *path, ReadHint hint,
                        Error *error) {
  BatchCheck *check = checking->check;
  const char *name = path;
  if (path_is_stdin(path) && storage_of(checking)->has_whole_disk) {
    if (check->uses_stdin)
      return refuse(error, "stdin can be read only once");
    check->uses_stdin = true;
    path = "/dev/stdin"; // Stdin may be redirected from a file that an output replaces.
    if (!path_stamp(path, &(FileStamp){0}))
      return update_add_file(&check->update, (JobFile){.path = name}, error);
  }
  FileEntry *entry = file_table_entry(&check->files, path, error);
  if (!entry)
    return false;
  if (entry->is_text && entry->writer)
    return refuse_overwrite(path, error);
  if (entry->writer == check->jobs)
    return refuse(error,
                  "%s is read after this job writes it, and would be the earlier file; pass the "
                  "image on with --as and --use",
                  path);
  // A later line of a batch may read what an earlier line writes. Another job of the same line,
  // however, expects the file that exists before the command runs.
  if (entry->has_derived_path && entry->writer_line == checking->line->line &&
      storage_has(storage_of(checking), path))
    return refuse_replacement(path, error);
  if (entry->writer && is_sharded(checking))
    return refuse_order(path, "writes", entry->writer_line, error);
  const bool is_pending = entry->writer && !update_skips(&check->update, entry->writer);
  if (!update_add_file(&check->update, (JobFile){.path = name, .is_pending = is_pending}, error))
    return false;
  if (entry->reader)
    return true;
  entry->reader = check->jobs;
  entry->reader_line = checking->line->line;
  const bool exists_already = !entry->writer && strcmp(path, "/dev/stdin") != 0;
  return exists_already && runs_job(checking)
             ? read_ahead_add(&check->ahead, check->jobs, &checking->command->job.machine, path,
                              hint, error)
             : true;
}

// `writer` is an earlier job of the same line, or this job.
static bool refuse_second_write(const VariantCheck *checking, const char *path, int32_t writer,
                                Error *error) {
  const Command *command = checking->command;
  const Variations *variations = &command->script->variations;
  const int64_t variants_back =
      divide_up(larger(checking->earlier_jobs + 1 - writer, 0), command->settings.seeds.count);
  const char *file = variant_file(variations, command->variant);
  const char *other = variant_file(variations, larger(command->variant - variants_back, 0));
  if (file != other)
    return refuse(error,
                  "%s and %s would both be written to %s; rename one, or tell them apart in the "
                  "output's name: {dir} has the folder, and {file} the extension too",
                  other, file, path);
  return refuse(error, "the same file would be written twice: %s%s", path,
                writer == checking->check->jobs ? ""
                : writer > checking->earlier_jobs
                    ? "; with --seeds, put {seed} in its name, or in --out-dir"
                    : "; with --sweep NAME, put {NAME} in its name, or in --out-dir");
}

static bool record_write(const VariantCheck *checking, const char *path, bool is_derived,
                         Error *error) {
  BatchCheck *check = checking->check;
  if (path_is_null(path))
    return true;
  const Storage *storage = storage_of(checking);
  const bool is_on_disk = storage_on_disk(storage, path, ACCESS_WRITE);
  if (is_on_disk && !check_name(path, error))
    return false;
  const bool is_stdout = is_on_disk && path_is_stdout(path);
  if (is_stdout && storage->watched) {
    storage->watched->met_stream = true;
    return refuse(error,
                  "a watch writes its outputs again and again, so none can be stdout; name a file");
  }
  if (is_stdout && !checking->command->settings.explain && stream_is_terminal(stdout))
    return refuse(error, "-o -: stdout is a terminal; redirect it, or name a file");
  check->uses_stdout |= is_stdout;
  FileEntry *entry = file_table_entry(&check->files, path, error);
  if (!entry)
    return false;
  if (entry->is_text)
    return entry->writer ? refuse(error, "%s is both an output and a depfile", path)
                         : refuse_overwrite(path, error);
  if (entry->writer && entry->writer_line != checking->line->line && entry->writer_line)
    return refuse(error, "line %d writes the same file, %s", entry->writer_line, path);
  if (entry->writer)
    return refuse_second_write(checking, path, entry->writer, error);
  if (entry->reader && is_derived && is_on_disk && !path_is_stream(path))
    return refuse_replacement(path, error);
  if (entry->reader && entry->reader != check->jobs && is_sharded(checking))
    return refuse_order(path, "reads", entry->reader_line, error);
  if (!update_add_file(&check->update, (JobFile){.path = path, .is_output = true}, error))
    return false;
  entry->writer = check->jobs;
  entry->writer_line = checking->line->line;
  entry->has_derived_path = is_derived && is_on_disk;
  return true;
}

static bool has_derived_path(const Job *job, const Output *output, const bool used[NAME_FIELDS]) {
  for (int field = 0; field < NAME_FIELDS; field++)
    if (used[field])
      return true;
  const JobStep *step = job->steps;
  while (&step->name != output->step)
    step++;
  return step->has_derived_path || output->part;
}

static bool record_output(const VariantCheck *checking, const Plan *plan, const Output *output,
                          int64_t seed, Error *error) {
  const Picture *picture = &plan->graph.picture;
  Buffer name = {0};
  bool good = true, used[NAME_FIELDS] = {0};
  for (int64_t file = 0; good && file < output_file_count(picture, output); file++) {
    const int64_t section = file % section_count(picture);
    const NameValues fields =
        picture_name_values(picture, seed, section, file / section_count(picture));
    good = expand_name(output->path, fields.values, &name, used, error);
    if (good)
      good = record_write(checking, (const char *)name.data,
                          has_derived_path(plan->job, output, used), error);
  }
  buffer_free(&name);
  if (good && used[NAME_SLICE] && plan->slices_unknown && checking->line->line)
    return refuse(error,
                  "%s: give --slices, so that a batch knows its files before reading the input",
                  output->path);
  return good;
}

static bool record_input(const VariantCheck *checking, const Reading *reading, int64_t seed,
                         Error *error) {
  Buffer filled = {0};
  bool good = true;
  if (reading->pattern)
    good = expand_seed(reading->pattern, seed, &filled, error);
  const char *path = reading->pattern ? (const char *)filled.data : reading->path;
  if (good)
    good = reading->reader
               ? record_read(checking, path, reading->hint, error)
               : record_text_file(checking, path, false, error) &&
                     update_add_file(&checking->check->update, (JobFile){.path = path}, error);
  buffer_free(&filled);
  return good;
}

static bool record_files(const VariantCheck *checking, const Plan *plan, int64_t seed,
                         Error *error) {
  const Output *output = plan->graph.outputs;
  for (int done = 0;; done++, output = output->next) {
    for (const Reading *reading = plan->readings; reading; reading = reading->next)
      if (reading->outputs_before == done && !record_input(checking, reading, seed, error))
        return false;
    if (!output)
      return true;
    if (!record_output(checking, plan, output, seed, error))
      return false;
  }
}

static bool record_job(const VariantCheck *checking, const Plan *plan, int64_t seed, Error *error) {
  BatchCheck *check = checking->check;
  const Settings *settings = &checking->command->settings;
  const bool follows_work = checking->line->line && check->jobs > check->update.current_jobs;
  const UpdatedJob job = {
      hash_text(hash_number(checking->command->words_hash, (uint64_t)seed), VERSION),
      .must_run = plan->graph.reports || (plan->lists_folder && follows_work)};
  const size_t inputs_before = check->ahead.inputs.size;
  check->jobs++;
  check->sections += section_count(&plan->graph.picture);
  if (!update_begin_job(&check->update, settings->update ? &job : NULL, error) ||
      !record_files(checking, plan, seed, error) ||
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

// If an input decides how many files a job writes, only a real plan finds them all. The job itself
// reports an input that cannot be read.
static Plan *plan_for_names(BatchCheck *check, const Job *job, bool may_read, Error *error) {
  Plan *plan = plan_dry_run(job, error), *real = NULL;
  for (const Output *output = plan && may_read && plan->slices_unknown ? plan->graph.outputs : NULL;
       output && !real; output = output->next) {
    bool used[NAME_FIELDS] = {0};
    if (output->path && find_name_fields(output->path, used, &(Error){0}) && used[NAME_SLICE])
      real = plan_job(job, job->picture.seed, (InputGate){&check->context->images}, &(Error){0});
  }
  if (real)
    plan_free(plan);
  return real ? real : plan;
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
  *check = (BatchCheck){
      context,   {command},           {&context->storage},
      {context}, {&context->storage}, .uses_stdin = outer->batch && path_is_stdin(outer->batch)};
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
