// --identify
#pragma once

#include "lang/command.h"

// Describes each file of each variant. A file that cannot be read does not stop the others.
bool print_identities(const Command *command, Error *error);
