// The options of --input, for other steps that load images through its descriptor.
#pragma once

#include "io/usage.h"
#include "steps/files/decal.h"

enum { FIT_NONE, FIT_STRETCH, FIT_COVER, FIT_REPEAT, FIT_PLACE };

typedef struct {
  const char *path;
  int depth, fit, interpolation;
  Decal decal;
  UsageKeys keys;
  int64_t level;
  const char *part;
  bool flip, as_stored;
  const void *reader; // See plan_read_image. If it is NULL, the address of these options serves.
} InputOptions;
