// A plan is a job as a graph, with the files that it reads.
#pragma once

#include "base/notice.h"
#include "io/raster_cache.h"
#include "plan/job.h"

// A file that a step has read.
typedef struct Reading {
  struct Reading *next;
  // Identifies the part of the job that reads the image; NULL for a shader or a font.
  const void *reader;
  int outputs_before;
  const char *path;
  const char *pattern; // If {seed} was filled in to make `path`, the name as given; else NULL.
  ReadHint hint;
  const Raster *raster; // NULL in a dry run, and for a shader or a font.
} Reading;

typedef struct ListedFolder {
  const struct ListedFolder *next;
  const char *path;
} ListedFolder;

typedef struct Cleanup {
  const struct Cleanup *next;
  void (*release)(void *);
  void *data;
} Cleanup;

// How a job shares input files with the other jobs of a command. Each member is optional.
typedef struct {
  RasterCache *cache; // It must outlast the plan.
  // Waits until the file may be read, or says why it cannot be. A NULL path stands for any file.
  bool (*wait)(void *context, const char *path, Error *error);
  void *context;
} InputGate;

// The steps that share names and random layers: those of the job itself, or those of one call.
typedef struct CallFrame {
  const struct CallFrame *caller; // NULL for the job itself.
  int first, end;                 // Its range of the job's steps. Step `end` is its default noise.
  uint32_t seed;
  Image input; // The caller's current image; it has no channels if there is none.
  int input_maker;
  struct NamedImage *names;
  int noises;     // The number of noise steps so far.
  int operations; // The number of operations in its formulas so far.
} CallFrame;

typedef struct {
  Graph graph;
  Reading *readings;
  Notice *notices;
  const ListedFolder *folders; // Which files it reads depends on what these hold.

  // A dry run reads no image and builds no table, so its graph is only for checking. A plan also
  // becomes a dry run when a file cannot be read, so that the rest of the command is checked first.
  bool dry_run;
  Error unreadable;                  // The error from that file.
  bool size_unknown, slices_unknown; // In a dry run: these would come from an unread input.

  // For the steps, while they are being planned.
  const Job *job;
  int step; // The index of the current step.
  InputGate gate;
  RasterCache own_cache; // Used if the gate has no cache.
  CallFrame *frame;
  int image_maker;                     // The step that made the current image.
  bool only_albedo_changed;            // By the last step, which kept the material's other maps.
  bool *taken;                         // By step: whether anything has read its result.
  int called_steps, called_operations; // So far, in all the calls.
  const Cleanup *cleanups;
} Plan;

// Both check the job as a whole, and return NULL on failure. The job must outlast the plan.
Plan *plan_job(const Job *job, int64_t seed, InputGate gate, Error *error);
Plan *plan_dry_run(const Job *job, Error *error);

// Fails if plan_job could not read one of the job's inputs.
bool plan_check_inputs(const Plan *plan, Error *error);

void plan_free(Plan *plan); // NULL is allowed.
