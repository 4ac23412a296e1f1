// Tells a fault in the typed words from one that saving a file might mend.
#pragma once

#include "lang/command.h"

// For a command that could not be parsed: whether its typed words fail alike without its recipes.
bool fault_is_typed(const Command *command, const Error *fault);

// For one that could: fails if no content of its images would make it a valid job.
bool check_typed_job(const Command *command, Error *error);
