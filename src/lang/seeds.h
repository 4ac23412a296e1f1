// --seed and --seeds, which share one field so that the last of them wins.
#pragma once

#include "plan/param.h"

enum { MAX_JOBS = 1000000 }; // For one command, over all its lines, sweeps and seeds.

typedef struct {
  const char *list; // As typed.
  int64_t count;
} Seeds;

extern const ParamType param_seed, param_seeds;

typedef struct {
  const char *rest;
  int64_t next, last;
} SeedWalk;

static inline SeedWalk walk_seeds(Seeds seeds) {
  return (SeedWalk){seeds.list, 1, 0};
}

bool next_seed(SeedWalk *walk, int64_t *seed); // False after the last.
