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
  int32_t jobs;     // Over all shards.
  int64_t sections; // Likewise.
  int64_t writes;   // Likewise.
  bool uses_stdout; // For an image, so reports go to stderr.
  bool uses_stdin;
  // A command is checked by planning its first job, which may then take this over. The lines of a
  // batch get dry runs, since an earlier line may write their inputs.
  Plan *first_plan;
} BatchCheck;

// It borrows the command, and needs check_free even after a failure.
bool check_command(Context *context, const Command *command, BatchCheck *check, Error *error);
void check_free(BatchCheck *check);
