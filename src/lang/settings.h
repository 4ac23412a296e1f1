// The options that may stand anywhere in a command.
#pragma once

#include "lang/seeds.h"
#include "plan/job.h"

typedef struct {
  int64_t index, count; // The index is from 1.
} Shard;

typedef struct {
  Picture picture;
  Machine machine;
  Seeds seeds;
  Shard shard;
  const char *batch, *depfile, *out_dir; // May be NULL.
  const char *expanded; // For --recipe, --param and --sweep, which are gone before parsing.
  bool bench, explain, info, json, verbose, quiet, help, version;
  bool watch, show;
  bool names_backend; // Some word has given --backend.
} Settings;

// The one that makes the command a watch; NULL if it is none.
static inline const char *watch_option(const Settings *settings) {
  return settings->show ? "--show" : settings->watch ? "--watch" : NULL;
}

// The one that only the command offers, and neither the library nor a line of a batch; else NULL.
static inline const char *command_line_option(const Settings *settings) {
  return settings->bench     ? "--bench"
         : settings->info    ? "--info"
         : settings->help    ? "--help"
         : settings->version ? "--version"
                             : watch_option(settings);
}

static inline bool is_verbose(const Settings *settings) {
  return settings->verbose && !settings->quiet;
}

typedef struct {
  Param param;
  char letter;         // Its short form, or 0.
  const char *implied; // The value of a switch, which takes none from the command.
  const char *heading; // Starts a group in --help.
} Setting;

extern const Setting settings_table[]; // Ends with a NULL name.

const Setting *setting_named(const char *name); // NULL when unknown.

// The row that describes a step's key: the setting's, if the key stands for one.
Param describe_key(const Param *key);
