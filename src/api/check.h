// Checks every job of a command before any of them runs.
#pragma once

#include "api/batch.h"
#include "api/context.h"
#include "api/file_table.h"
#include "api/read_ahead.h"
#include "api/update.h"
#include "plan/plan.h"

typedef struct {
  Context *context;
  Batch batch;
  FileTable files;
  ReadAhead ahead;
  Update update;
  int32_t jobs;             // Over all shards.
  int64_t sections, writes; // The sections and files of all those jobs.
  bool uses_stdout;         // An image goes to stdout, so reports must go to stderr.
  bool uses_stdin;
  // The plan that the check made for the first job, which that job then reuses. It is NULL if that
  // job got only a dry run: an earlier line of a batch may write its input, --update may skip it,
  // and with --each a fault of its file must not stop the others.
  Plan *first_plan;
} BatchCheck;

// Which of a job's sections this shard writes. `before` counts the sections of all earlier jobs.
static inline SectionShare shard_share(Shard shard, int64_t before) {
  return (SectionShare){.first = modulo(shard.index - 1 - before, shard.count),
                        .skip = shard.count - 1};
}

// `check` borrows the command, and needs check_free even after a failure.
bool check_command(Context *context, const Command *command, BatchCheck *check, Error *error);
void check_free(BatchCheck *check);
