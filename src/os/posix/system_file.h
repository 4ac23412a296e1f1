// Reads the small files in which Linux describes the machine and the limits of the process.
#pragma once

#include <stdint.h>

// The decimal or hexadecimal number that the file starts with; -1 if there is none.
int64_t system_file_number(const char *folder, const char *name);

// The tightest limits of the process's control groups, of version 1 or 2, and of their ancestors.
// INT64_MAX means no limit. `root` is a prefix for /proc and /sys, which is empty except in tests.
int64_t control_group_memory(const char *root);     // In bytes.
int64_t control_group_processors(const char *root); // The CPU quota, rounded up.
