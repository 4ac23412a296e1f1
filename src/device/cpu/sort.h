// A stable radix sort of 32-bit keys, least significant byte first, on all threads.
#pragma once

#include "device/cpu/device.h"

// The first array of each pair holds the input, and receives the result. The second is scratch
// memory.
typedef struct {
  uint32_t *keys[2];
  uint32_t *payloads[2]; // Both may be NULL.
  int64_t count;
} SortArrays;

// `worker` is as for pool_run.
bool radix_sort(Pool *pool, int worker, SortArrays arrays, Error *error);

// The device's `sort`.
bool cpu_sort(const Device *device, const Launch *launch, bool ranks, bool *has_nan, Error *error);
