// Settings are the options that apply to the whole command, wherever they appear in it.
#pragma once

#include "lang/seeds.h"
#include "plan/job.h"

typedef struct {
  int64_t index, count; // The index is from 1.
} Shard;

typedef struct {
  Picture picture; // No other setting changes what a job writes to its files.
  Machine machine;
  Seeds seeds;
  Shard shard;
  const char *batch, *depfile, *out_dir, *identify; // May be NULL.
  const char *expanded; // A dummy for the settings that expand.c removes, such as --recipe.
  bool bench, explain, info, json, verbose, quiet, help, list, version;
  bool watch, show, update;
  bool names_backend; // --backend was given explicitly.
} Settings;

// Returns the option that makes the command a watch, or NULL.
static inline const char *watch_option(const Settings *settings) {
  return settings->show ? "--show" : settings->watch ? "--watch" : NULL;
}

// Returns a given option that is not allowed in the library or in a line of a batch, or NULL.
static inline const char *command_line_option(const Settings *settings) {
  return settings->bench      ? "--bench"
         : settings->info     ? "--info"
         : settings->identify ? "--identify"
         : settings->help     ? "--help"
         : settings->list     ? "--list"
         : settings->version  ? "--version"
                              : watch_option(settings);
}

static inline bool runs_no_job(const Settings *settings) {
  return settings->help || settings->list || settings->version || settings->info ||
         settings->identify;
}

static inline bool is_verbose(const Settings *settings) {
  return settings->verbose && !settings->quiet;
}

typedef struct {
  Param param;
  char letter;         // Its short form, or 0.
  const char *implied; // For a switch, the value that it sets; else NULL.
  const char *heading; // Starts a group in --help all.
  bool is_common;      // The short --help has it too.
} Setting;

extern const Setting settings_table[]; // Ends with a NULL name.

const Setting *setting_named(const char *name); // NULL when unknown.

// Returns the Param that describes a step's key. A key that overrides a setting uses the setting's.
Param describe_key(const Param *key);
