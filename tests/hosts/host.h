// Where the tests run: on Linux, or as a Windows program under Wine. Their scripts run in Linux's
// bash on both, and have the same names for files.
#pragma once

#include <stdbool.h>

extern const bool host_is_windows;

// Makes a new folder by that name, whose last six letters it changes.
bool host_make_temporary_folder(char *name);

// Runs a line with sh, in the current folder. Returns its exit status, or -1.
int host_run(const char *line);
