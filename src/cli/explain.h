// --explain
#pragma once

#include <stdio.h>

#include "cli/report.h"
#include "schedule/schedule.h"

// A line or an object for each stage. `job` may be NULL.
bool print_schedule(FILE *to, const Schedule *schedule, const JobLabel *job, bool json,
                    Error *error);
