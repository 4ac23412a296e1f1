// --help FILE: a shader's dialect and uniforms.
#pragma once

#include "io/storage.h"

bool print_shader_help(const Storage *storage, const char *path, Error *error);
