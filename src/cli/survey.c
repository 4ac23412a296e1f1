#include "cli/survey.h"

#include <string.h>

#include "cli/depfile.h"
#include "graph/names.h"
#include "os/process.h"

typedef struct {
  const Batch *batch;
  const BatchLine *line;
  Survey *survey;
  Depfile depfile; // Only for its limits.
} Visit;

static bool is_sharded(const Visit *visit) {
  return visit->batch->outer->settings.shard.count > 1;
}

static bool refuse_order(const char *path, const char *verb, int line, Error *error) {
  Line who = {0};
  line_add(&who, line ? "line %d" : "another job", line);
  return refuse(error, "%s %s %s, and under --shard the two could run in either order", who.text,
                verb, path);
}

static bool refuse_text(const char *path, Error *error) {
  return refuse(error, "%s would be overwritten, and it is also read", path);
}

// A depfile counts as written as well.
static bool note_text(const Visit *visit, const char *path, bool written, Error *error) {
  if (path_is_stream(path))
    return true;
  LedgerEntry *entry = ledger_entry(&visit->survey->files, path, error);
  if (!entry || !depfile_check_name(&visit->depfile, path, error))
    return false;
  if (entry->writer || (written && (entry->reader || entry->is_text)))
    return written && entry->writer
               ? refuse(error, "the same file would be written twice: %s", path)
               : refuse_text(path, error);
  entry->is_text = true;
  entry->writer = written ? MAX_JOBS + 1 : 0;
  return true;
}

static bool note_texts(const Visit *visit, const Command *command, Error *error) {
  const Settings *settings = &command->settings;
  if (settings->depfile && strstr(settings->depfile, "{seed"))
    return refuse(error,
                  "--depfile %s: one depfile covers all the seeds, so its name takes no {seed}",
                  settings->depfile);
  for (int i = 0; i < command->recipe_count; i++)
    if (strcmp(command->recipes[i], "-") == 0 && visit->line->line)
      return refuse(error, "--recipe - cannot be used in a line of a batch");
    else if (!note_text(visit, command->recipes[i], false, error))
      return false;
  return (!settings->batch || note_text(visit, settings->batch, false, error)) &&
         (!settings->depfile || note_text(visit, settings->depfile, true, error));
}

static bool note_read(const Visit *visit, const char *path, Error *error) {
  Survey *survey = visit->survey;
  if (strcmp(path, "-") == 0) {
    const bool first = !survey->uses_stdin;
    survey->uses_stdin = true;
    return first || refuse(error, "stdin can be read only once");
  }
  LedgerEntry *entry = ledger_entry(&survey->files, path, error);
  if (!entry || !depfile_check_name(&visit->depfile, path, error))
    return false;
  if (entry->is_text && entry->writer)
    return refuse_text(path, error);
  if (entry->writer == survey->jobs)
    return refuse(error,
                  "%s is read after this job writes it, and would be the earlier file; pass the "
                  "image on with --as and --use",
                  path);
  if (entry->writer && is_sharded(visit))
    return refuse_order(path, "writes", entry->writer_line, error);
  if (!entry->reader) {
    entry->reader = survey->jobs;
    entry->reader_line = visit->line->line;
  }
  return true;
}

static bool note_write(const Visit *visit, const char *path, Error *error) {
  Survey *survey = visit->survey;
  if (strcmp(path, NULL_DEVICE) == 0)
    return true;
  if (path_is_stdout(path) && stream_is_terminal(stdout))
    return refuse(error, "-o -: stdout is a terminal; redirect it, or name a file");
  survey->uses_stdout |= path_is_stdout(path);
  LedgerEntry *entry = ledger_entry(&survey->files, path, error);
  if (!entry || !depfile_check_name(&visit->depfile, path, error))
    return false;
  if (entry->is_text)
    return entry->writer ? refuse(error, "%s is both an output and a depfile", path)
                         : refuse_text(path, error);
  if (entry->writer && entry->writer_line != visit->line->line && entry->writer_line)
    return refuse(error, "line %d writes the same file, %s", entry->writer_line, path);
  if (entry->writer)
    return refuse(error, "the same file would be written twice: %s%s", path,
                  entry->writer == survey->jobs ? "" : "; with --seeds, put {seed} in its name");
  if (entry->reader && entry->reader != survey->jobs && is_sharded(visit))
    return refuse_order(path, "reads", entry->reader_line, error);
  entry->writer = survey->jobs;
  entry->writer_line = visit->line->line;
  return true;
}

static int64_t files_of(const Picture *picture, const Output *output) {
  return output->table
             ? 1
             : tile_count(picture) * (output->arrangement == SLICES_APART ? picture->slices : 1);
}

static bool note_output(const Visit *visit, const Graph *graph, const Output *output, int64_t seed,
                        Error *error) {
  const Picture *picture = &graph->picture;
  Buffer name = {0};
  bool good = true, used[NAME_FIELDS] = {0};
  for (int64_t file = 0; good && file < files_of(picture, output); file++) {
    const int64_t tile = file % tile_count(picture);
    const int64_t values[NAME_FIELDS] = {seed, tile % picture->tiles.width,
                                         tile / picture->tiles.width, file / tile_count(picture)};
    good = expand_name(output->path, values, &name, used, error) &&
           note_write(visit, (const char *)name.data, error);
  }
  buffer_free(&name);
  if (good && used[NAME_SLICE] && graph->slices_unknown && visit->line->line)
    return refuse(error,
                  "%s: give --slices, so that a batch knows its files before reading the input",
                  output->path);
  return good;
}

static bool note_job(const Visit *visit, const Graph *graph, int64_t seed, Error *error) {
  visit->survey->jobs++;
  visit->survey->tiles += tile_count(&graph->picture);
  const Output *output = graph->outputs;
  for (int done = 0;; done++, output = output->next) {
    for (const Reading *reading = graph->readings; reading; reading = reading->next)
      if (reading->outputs_before == done &&
          !(reading->reader ? note_read(visit, reading->path, error)
                            : note_text(visit, reading->path, false, error)))
        return false;
    if (!output)
      return true;
    if (!note_output(visit, graph, output, seed, error))
      return false;
  }
}

// Counting comes first, so that a command past the limits is refused at once.
static bool note_command(const Visit *visit, const Graph *graph, Error *error) {
  const Command *command = visit->line->command;
  Survey *survey = visit->survey;
  const int64_t seeds = command->settings.seeds.count;
  if (survey->jobs + seeds > MAX_JOBS)
    return refuse(error, "a command, over all its shards, has at most %d jobs", MAX_JOBS);
  for (const Output *output = graph->outputs; output; output = output->next)
    survey->writes += smaller(files_of(&graph->picture, output), MAX_FILES + 1) * seeds;
  if (survey->writes > MAX_FILES)
    return refuse(error, "a command, over all its shards, writes at most %d files", MAX_FILES);
  int64_t seed = 0;
  for (SeedWalk walk = walk_seeds(command->settings.seeds); next_seed(&walk, &seed);)
    if (!note_job(visit, graph, seed, error))
      return false;
  return note_texts(visit, command, error);
}

static bool survey_line(const Batch *batch, const BatchLine *line, Survey *survey, Error *error) {
  const char *own = line->command->settings.depfile;
  const Visit visit = {batch, line, survey, {.path = own ? own : batch->outer->settings.depfile}};
  Graph graph;
  const bool good =
      rehearse_job(&line->command->job, &graph, error) && note_command(&visit, &graph, error);
  graph_free(&graph);
  return good || blame_line(batch, line->line, error);
}

bool survey_batch(Batch *batch, Survey *survey, Error *error) {
  const Settings *outer = &batch->outer->settings;
  survey->uses_stdin = outer->batch && strcmp(outer->batch, "-") == 0;
  batch_rewind(batch);
  bool good = true;
  for (bool more = true; good && more;) {
    BatchLine line;
    good = batch_next(batch, &line, error) &&
           (!line.command || survey_line(batch, &line, survey, error));
    more = line.command != NULL;
    batch_line_free(&line);
  }
  return good && (!outer->batch ||
                  note_texts(&(Visit){batch, &(BatchLine){0}, survey, {.path = outer->depfile}},
                             batch->outer, error));
}
