// Checks every job of a process before any of them runs.
#pragma once

#include "cli/batch.h"
#include "cli/file_table.h"
#include "plan/plan.h"

// A zeroed one is empty.
typedef struct {
  FileTable files;
  RasterCache inputs;
  int32_t jobs;     // Over all shards.
  int64_t sections; // Likewise.
  int64_t writes;   // Likewise.
  bool uses_stdout; // For an image, so reports go to stderr.
  bool uses_stdin;
  // A command is checked by planning its first job, which may then take this over. The lines of a
  // batch get dry runs, since an earlier line may write their inputs.
  Plan *first_plan;
} BatchCheck;

bool check_batch(Batch *batch, BatchCheck *check, Error *error);
void check_free(BatchCheck *check);
