// Plans one file of pixels: its format, depth, size and usage.
#pragma once

#include "steps/files/output.h"

// The output needs its image and its region, and may be a part of an assembly.
bool add_file(Plan *plan, const OutputOptions *options, Output output, Error *error);
