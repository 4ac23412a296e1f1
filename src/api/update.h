// --update. A job is skipped only if its journal has a hash of its words, the version, and all its
// inputs and outputs as they are now. So nothing that happens to those files, or to a run, can make
// a stale output pass for a fresh one. Stamps are compared first, and contents only if those
// differ.
#pragma once

#include "api/journal.h"
#include "plan/plan.h"
#include "run/run.h"

typedef struct JobFile {
  struct JobFile *next;
  const char *path;
  bool is_output;
  bool is_folder;  // One that the job lists. It is only for the depfile.
  bool is_pending; // An earlier job will write this input.
} JobFile;

typedef struct {
  uint64_t words;
  JobFile *files;
  bool must_run;   // It reports something, or reads a folder that an earlier job may change.
  bool is_current; // Its outputs are up to date.
  uint64_t inputs; // A hash of the stamps that its inputs had before any was read.
} UpdatedJob;

// Set `storage`, and zero the rest.
typedef struct {
  const Storage *storage;
  Buffer jobs;    // Of UpdatedJob *, by job number; NULL for a job without --update.
  JobFile **next; // The end of the latest job's list; NULL if that job has no --update.
  int32_t current_jobs;
  Journals *journals;
  Arena arena;
} Update;

// While a command is checked, call these three for each job in turn. `job` is NULL for one without
// --update, and is copied. With `may_write`, ending a job may refresh its line of the journal.
bool update_begin_job(Update *update, const UpdatedJob *job, Error *error);
bool update_add_file(Update *update, JobFile file, Error *error);
bool update_end_job(Update *update, bool may_write, Error *error);

// Returns NULL for a job without --update. Numbers start at 1.
const UpdatedJob *update_job(const Update *update, int32_t number);

static inline bool update_skips(const Update *update, int32_t number) {
  const UpdatedJob *job = update_job(update, number);
  return job && job->is_current;
}

// Records a job whose files are all in place, unless an input has changed since it was checked.
bool update_record(const Update *update, int32_t number, const Run *run, const Reading *readings,
                   Error *error);

void update_free(Update *update);
