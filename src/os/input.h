// Opens and maps input files. The functions that can fail set errno.
#pragma once

#include <stdio.h>

#include "base/buffer.h"

// Opens the file in binary mode; "-" is stdin. Returns NULL on failure.
FILE *input_open(const char *path);

// Maps a whole regular file into memory. Fails for a pipe, a device or an empty file.
bool input_map(FILE *file, Content *content);
void input_unmap(Content content);
