// The value and the keys of --output.
#pragma once

#include "graph/picture.h"
#include "io/usage.h"

enum { DEPTH_HIGH = -1 };

typedef struct {
  const char *path; // NULL for the output that --show adds after the last step.
  Encoding encoding;
  Size size; // Zero if none was given.
  int64_t columns, mips;
  UsageKeys keys;
  int interpolation;
  int codec; // 0 for auto; otherwise a Codec plus 1.
} OutputOptions;
