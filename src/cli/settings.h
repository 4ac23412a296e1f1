// The options that may stand anywhere in a command.
#pragma once

#include "job/job.h"

typedef struct {
  Picture picture;
  Machine machine;
  bool bench, info, json, verbose, quiet, help, version;
} Settings;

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
