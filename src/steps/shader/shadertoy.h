// Whole Shadertoy projects, as JSON from the site's export or from its API.
#pragma once

#include "steps/shader/shader.h"

bool is_shadertoy_export(const char *text);

// Fills in the shader's codes and its pipeline.
bool shadertoy_parse(const char *text, Shader *shader, CodeLoader *loader, Error *error);
