#include "api/conflicts.h"

#include <string.h>

#include "io/names.h"
#include "os/process.h"
#include "plan/step.h"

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
                "%s is an input, and an output whose name is derived, by --out-dir, a placeholder "
                "or a .gltf, would replace it; give the output another name",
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

bool record_text_files(const VariantCheck *checking, Error *error) {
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

// This shard's sections of the job that is being recorded.
static SectionShare own_share(const VariantCheck *checking) {
  const BatchCheck *check = checking->check;
  return shard_share(check->batch.outer->settings.shard,
                     check->sections - section_count(&checking->command->job.picture));
}

static bool runs_job(const VariantCheck *checking) {
  return own_share(checking).first < section_count(&checking->command->job.picture);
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

// `is_own` says whether this shard writes the file.
static bool record_write(const VariantCheck *checking, const char *path, bool is_derived,
                         bool is_own, Error *error) {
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
  if ((entry->reader || entry->is_matched) && is_derived && is_on_disk && !path_is_stream(path))
    return refuse_replacement(path, error);
  if (entry->reader && entry->reader != check->jobs && is_sharded(checking))
    return refuse_order(path, "reads", entry->reader_line, error);
  if (is_own && !update_add_file(&check->update, (JobFile){.path = path, .is_output = true}, error))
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
  const SectionShare share = own_share(checking);
  Buffer name = {0};
  bool good = true, used[NAME_FIELDS] = {0};
  for (int64_t file = 0; good && file < output_file_count(picture, output); file++) {
    const int64_t section = file % section_count(picture);
    const NameValues fields =
        picture_name_values(picture, seed, section, file / section_count(picture));
    good = expand_name(output->path, fields.values, &name, used, error);
    if (good)
      good =
          record_write(checking, (const char *)name.data, has_derived_path(plan->job, output, used),
                       section % (share.skip + 1) == share.first, error);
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

static bool includes_recipe(const Expansion *expansion, const char *path) {
  for (int i = 0; i < expansion->recipe_count; i++)
    if (strcmp(path_name(expansion->recipes[i]), path_name(path)) == 0)
      return true;
  return false;
}

// The job's file of --each is an input even if no step reads it, so no output may replace it.
static bool record_match(const VariantCheck *checking, const Plan *plan, Error *error) {
  const Command *command = checking->command;
  const char *path = variant_file(&command->script->variations, command->variant);
  if (!path || includes_recipe(&command->expansion, path))
    return true;
  if (!plan->readings && !plan->folders)
    return refuse(error, "--each: no step reads a file; add -i '{file}'");
  for (const Reading *reading = plan->readings; reading; reading = reading->next)
    if (strcmp(reading->path, path) == 0)
      return true;
  FileEntry *entry = file_table_entry(&checking->check->files, path, error);
  if (!entry)
    return false;
  entry->is_matched = true;
  return !entry->has_derived_path || refuse_replacement(path, error);
}

bool record_job_files(const VariantCheck *checking, const Plan *plan, int64_t seed, Error *error) {
  if (!record_match(checking, plan, error))
    return false;
  for (const ListedFolder *folder = plan->folders; folder; folder = folder->next)
    if (!update_add_file(&checking->check->update,
                         (JobFile){.path = folder->path, .is_folder = true}, error))
      return false;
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
