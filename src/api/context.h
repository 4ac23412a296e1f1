// The contents of a gpunoise_context. The command line uses them directly, because it inspects the
// parsed words before running them.
#pragma once

#include "api/report.h"
#include "gpunoise.h"
#include "io/raster_cache.h"
#include "lang/settings.h"

// Receives the pictures that jobs make for the window of --show.
typedef struct {
  // Allocates the run's frames. Returns the handle to pass to `end`, or NULL on failure.
  void *(*begin)(void *self, Run *run, const JobLabel *label, int64_t jobs, Error *error);
  // Called when a job ends. `job` counts from 0. The frames are incomplete if the run was stopped.
  bool (*end)(void *self, void *view, const Run *run, int job, Error *error);
  void (*finish)(void *self, int jobs); // Called if every job of the command succeeded.
  void *self;
} Viewer;

typedef struct gpunoise_context {
  gpunoise_options options;
  Engine *engine;
  Storage storage;
  RasterCache images; // Decoded inputs, which are reused until their files change.
  Buffer outputs;     // Of gpunoise_output, one for each output of the storage.
  Viewer viewer;      // Zeroed without a window.
  bool runs_once;     // No command will follow, so nothing need be remembered for one.
  _Atomic bool cancelled;

  // Only the functions of gpunoise.h use these.
  struct Worker *worker; // NULL until the first run.
  Error error;
  Error first_failure; // The error of the last run's first failed job; may be empty.
} Context;

void context_keep_outputs(Context *context, size_t count); // Drops all after the first `count`.

// Calls the message callback, with control characters escaped. Returns false if memory runs out.
bool context_tell(const Context *context, gpunoise_message kind, const char *text);

// Sends each notice as a message, if -q and -v allow it.
void context_tell_notices(const Context *context, const Settings *settings, const Notice *notices);

// Sends the lines as a report, and frees them.
bool context_report(const Context *context, Text *lines, Error *error);

// Calls the progress callback. Returns false once the run has been cancelled.
bool context_progress(Context *context, double fraction);
