// Checks every job of a command before any of them runs.
#pragma once

#include "api/batch.h"
#include "api/context.h"
#include "api/file_table.h"
#include "plan/plan.h"

typedef struct {
  Context *context;
  Batch batch;
  FileTable files;
  int32_t jobs;             // Over all shards.
  int64_t sections, writes; // The sections and files of all those jobs.
  bool uses_stdout;         // An image goes to stdout, so reports must go to stderr.
  bool uses_stdin;
  // The plan that the check made for the first job, which that job then reuses. NULL for a batch:
  // its lines get only dry runs, because an earlier line may write their inputs.
  Plan *first_plan;
} BatchCheck;

// `check` borrows the command, and needs check_free even after a failure.
bool check_command(Context *context, const Command *command, BatchCheck *check, Error *error);
void check_free(BatchCheck *check);
