// --help FILE: a shader's dialect and uniforms.
#pragma once

#include <stdio.h>

#include "io/storage.h"

bool print_shader_help(FILE *to, const Storage *storage, const char *path, Error *error);
