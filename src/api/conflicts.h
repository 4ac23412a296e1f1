// Records the files that each job reads and writes, and refuses any that would be written twice,
// replace an input, or be read at the wrong time.
#pragma once

#include "api/check.h"

typedef struct {
  const BatchLine *line;
  BatchCheck *check;
  const Command *command; // The variant that is being checked.
  int32_t earlier_jobs;   // The number of jobs before this variant.
} VariantCheck;

// The images and outputs of one job, which the check has counted already.
bool record_job_files(const VariantCheck *checking, const Plan *plan, int64_t seed, Error *error);

// The variant's recipes, and its command's batch and depfile.
bool record_text_files(const VariantCheck *checking, Error *error);
