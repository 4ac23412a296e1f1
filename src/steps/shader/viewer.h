// glslViewer's passes. One file holds them all, and each is compiled with a name of its own
// defined.
#pragma once

#include "steps/shader/shader.h"

bool viewer_add_passes(Shader *shader, Arena *arena, Error *error);
