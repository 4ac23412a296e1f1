// glslViewer's passes. One file holds them all, and each is compiled with a name of its own
// defined.
#pragma once

#include "steps/shader/shader.h"

bool viewer_add_passes(Shader *shader, Arena *arena, Error *error);

// A uniform of the shader's that glslViewer's 3D scene would set, and the command does not; else
// NULL.
const char *viewer_unset_scene_uniform(const ShaderUse *use);
