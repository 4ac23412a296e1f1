// The files of shaders/, which the build embeds.
#pragma once

#include "base/buffer.h"

typedef struct {
  const char *name; // Relative to shaders/.
  const unsigned char *text;
} ShaderFile;

extern const ShaderFile shader_files[]; // Ends with a NULL name.

// Adds a file, and expands its #include lines.
void shader_add_file(Text *text, const char *path);

// Likewise, but leaves out every KERNEL of another name. A kernel ends at the line "}".
void shader_add_kernel(Text *text, const char *path, const char *kernel);
