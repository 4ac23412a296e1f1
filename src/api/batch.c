#include "api/batch.h"

#include "io/text_file.h"

enum { MAX_BATCH_BYTES = 128 << 20 };

bool batch_open(Batch *batch, Error *error) {
  const char *path = batch->outer->settings.batch;
  return path ? read_text_file(batch->outer->storage, path, MAX_BATCH_BYTES, &batch->text, error)
              : true;
}

void batch_rewind(Batch *batch) {
  const char *path = batch->outer->settings.batch;
  if (path)
    batch->scanner = scan(path_as_input(path), &batch->text);
  batch->has_returned = false;
}

bool batch_is_done(const Batch *batch) {
  return batch->outer->settings.batch ? batch->scanner.next >= batch->scanner.end
                                      : batch->has_returned;
}

bool blame_line(const Batch *batch, int line, Error *error) {
  if (line > 0)
    error_prefix(error, "%s:%d", batch->scanner.name, line);
  return false;
}

static bool parse_line(const Batch *batch, const Buffer *words, BatchLine *line, Error *error) {
  line->command = &line->parsed;
  if (!parse_command((const Word *)words->data, word_count(words), batch->outer, &line->parsed,
                     error))
    return false;
  const Settings *settings = &line->parsed.settings;
  const char *misplaced = settings->batch         ? "--batch"
                          : settings->shard.count ? "--shard"
                                                  : command_line_option(settings);
  if (misplaced)
    return refuse(error, "%s cannot be used in a line of a batch", misplaced);
  return true;
}

bool batch_next(Batch *batch, BatchLine *line, Error *error) {
  *line = (BatchLine){0};
  if (!batch->outer->settings.batch) {
    line->command = batch->outer;
    batch->has_returned = true;
    return true;
  }
  Buffer words = {0};
  bool good = true;
  while (good && words.size == 0 && !batch_is_done(batch)) {
    line->line = batch->scanner.line;
    good = scan_line(&batch->scanner, &line->parsed.arena, &words, error);
  }
  if (good && words.size > 0 && !parse_line(batch, &words, line, error))
    good = blame_line(batch, line->line, error);
  buffer_free(&words);
  return good;
}

void batch_line_free(BatchLine *line) {
  command_free(&line->parsed);
}

void batch_close(Batch *batch) {
  buffer_free(&batch->text);
}
