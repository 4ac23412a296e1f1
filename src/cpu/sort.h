// A stable radix sort of 32-bit keys, least significant byte first, on all threads.
#pragma once

#include "cpu/pool.h"

// `payloads` may be NULL. For the pool's owner only.
bool radix_sort(Pool *pool, uint32_t *keys, uint32_t *payloads, int64_t count, Error *error);
