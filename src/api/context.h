// What a context is made of. The command uses this too, since it looks at the parsed words before
// it runs them.
#pragma once

#include "api/report.h"
#include "gpunoise.h"
#include "io/raster_cache.h"
#include "lang/settings.h"

// Takes the pictures that jobs make for a window.
typedef struct {
  // Gives the run its frames, and returns what `end` is to get; NULL on failure.
  void *(*begin)(void *self, Run *run, const JobLabel *label, int64_t jobs, Error *error);
  // `job` counts from 0. The frames are whole unless the run has stopped.
  bool (*end)(void *self, void *begun, const Run *run, int job, Error *error);
  void (*finish)(void *self, int jobs); // After a command in which every job succeeded.
  void *self;
} Viewer;

typedef struct gpunoise_context {
  gpunoise_options options;
  Engine *engine;
  Storage storage;
  RasterCache images; // So that an input is decoded again only when it changes.
  Buffer outputs;     // Of gpunoise_output, one for each output of the storage.
  Viewer viewer;      // Zeroed without a window.
  _Atomic bool cancelled;

  // For the functions of gpunoise.h.
  struct Worker *worker; // NULL until the first run.
  Error error;
  Error first_failure; // Among the jobs of the last run; else empty.
} Context;

void context_keep_outputs(Context *context, size_t count); // Drops all after the first `count`.

// Passes a message to the host, with its control characters escaped.
bool context_tell(const Context *context, gpunoise_message kind, const char *text);

// Likewise, as far as the settings want them.
void context_tell_notices(const Context *context, const Settings *settings, const Notice *notices);

// Passes the lines on, and frees them.
bool context_report(const Context *context, Text *lines, Error *error);

// Tells the host how far the command is. False once that has been cancelled.
bool context_advance(Context *context, double fraction);
