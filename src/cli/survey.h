// Checks every job of a process before any of them runs.
#pragma once

#include "cli/batch.h"
#include "cli/ledger.h"

// A zeroed survey is empty; free its ledger afterwards.
typedef struct {
  Ledger files;
  int32_t jobs;     // Over all shards.
  int64_t tiles;    // Likewise.
  int64_t writes;   // Likewise.
  bool uses_stdout; // For an image, so reports go to stderr.
  bool uses_stdin;
} Survey;

// Reads recipes, but no images.
bool survey_batch(Batch *batch, Survey *survey, Error *error);
