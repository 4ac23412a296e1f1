// A plan is a job as a graph, with the files that it reads.
#pragma once

#include "base/notice.h"
#include "io/raster_cache.h"
#include "plan/job.h"

// A file that a step has read.
typedef struct Reading {
  struct Reading *next;
  const void *reader; // What in the job reads this image; NULL for a shader's text.
  int outputs_before;
  const char *path;
  const char *pattern;  // The name as it was given, if {seed} in it has been filled in; else NULL.
  const Raster *raster; // NULL in a dry run, and for a text.
} Reading;

typedef struct Cleanup {
  const struct Cleanup *next;
  void (*release)(void *);
  void *data;
} Cleanup;

// How a job among others gets at its inputs. Each part is optional.
typedef struct {
  RasterCache *cache; // It must outlast the plan.
  // Waits until the file may be read, or says why it cannot be.
  bool (*wait)(void *context, const char *path, Error *error);
  void *context;
} InputGate;

typedef struct {
  Graph graph;
  Reading *readings;
  Notice *notices;

  // A dry run reads no image and builds no table, so its graph is only for checking. A plan becomes
  // one when a file cannot be read, which lets the rest of the command be checked first.
  bool dry_run;
  Error unreadable;                  // Why it did.
  bool size_unknown, slices_unknown; // In a dry run: an input would give them.

  // For the steps, while they are being planned.
  const Job *job;
  int step; // The index of the one under way.
  InputGate gate;
  RasterCache own_cache; // For a gate that has none.
  struct NamedImage *names;
  int image_maker; // The step whose result the current image is.
  bool *taken;     // By step: whether anything has read its result.
  int noises;      // How many came before.
  int operations;  // In the formulas so far.
  const Cleanup *cleanups;
} Plan;

// Each checks the job as a whole, and is NULL on failure. The plan borrows from the job.
Plan *plan_job(const Job *job, int64_t seed, InputGate gate, Error *error);
Plan *plan_dry_run(const Job *job, Error *error);

// Fails if a file of plan_job could not be read.
bool plan_check_inputs(const Plan *plan, Error *error);

void plan_free(Plan *plan); // NULL is allowed.
