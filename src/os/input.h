// Files that are read. The functions that can fail set errno.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "os/system.h"

// Opens it for bytes; "-" is stdin. NULL on failure.
FILE *input_open(const char *path);
void input_close(FILE *file);

// Bytes in memory, which are borrowed.
typedef struct {
  const uint8_t *data;
  size_t size;
} Content;

// Gives all of a plain file without reading it. False for a pipe, a device or an empty file.
bool input_map(FILE *file, Content *content);
void input_unmap(Content content);
