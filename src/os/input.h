// Opens and maps input files. The functions that can fail set errno.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "os/system.h"

// Opens the file in binary mode; "-" is stdin. Returns NULL on failure.
FILE *input_open(const char *path);

static inline void input_close(FILE *file) {
  if (file != stdin)
    fclose(file);
}

// A borrowed range of bytes.
typedef struct {
  const uint8_t *data;
  size_t size;
} Content;

// Maps a whole regular file into memory. Fails for a pipe, a device or an empty file.
bool input_map(FILE *file, Content *content);
void input_unmap(Content content);
