// --explain
#pragma once

#include <stdio.h>

#include "schedule/schedule.h"

// A line or an object for each stage.
bool print_schedule(FILE *to, const Schedule *schedule, bool json, Error *error);
