// --help FILE: a shader's dialect and uniforms.
#pragma once

#include <stdio.h>

#include "base/error.h"

bool print_shader_help(FILE *to, const char *path, Error *error);
