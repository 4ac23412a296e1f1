// --explain
#pragma once

#include "api/report.h"
#include "schedule/schedule.h"

// A line or an object for each stage. `job` may be NULL.
void report_schedule(Text *lines, const Schedule *schedule, const JobLabel *job, bool json);
