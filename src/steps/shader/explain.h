// Puts a compiler's error in the user's own files, lines and names.
#pragma once

#include "device/gl/program.h"
#include "steps/shader/code.h"

// That many lines of ours stood before the code.
void shader_explain(const Diagnosis *diagnosis, const Code *code, int lines_before, Error *error);
