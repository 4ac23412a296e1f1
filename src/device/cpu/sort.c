#include "device/cpu/sort.h"

#include <stdlib.h>
#include <string.h>

#include "base/rect.h"

enum { DIGITS = 256, SMALLEST_PART = 1 << 16 };

// Each thread counts and then scatters its own part, so parts keep their order.
typedef struct {
  uint32_t *keys[2], *payloads[2]; // The source and the destination of this pass.
  int64_t count, parts;
  int shift;
  int64_t (*places)[DIGITS];
} Sorter;

static bool count_part(void *context, int64_t part, int worker, Error *error) {
  (void)worker;
  (void)error;
  const Sorter sorter = *(const Sorter *)context;
  // Neighbouring keys often share a digit, so with one table each increment would wait for the
  // last.
  enum { WAYS = 4 };
  uint32_t counts[WAYS][DIGITS] = {0};
  const int64_t end = sorter.count * (part + 1) / sorter.parts;
  for (int64_t i = sorter.count * part / sorter.parts; i < end; i++)
    counts[i & (WAYS - 1)][sorter.keys[0][i] >> sorter.shift & 255]++;
  for (int digit = 0; digit < DIGITS; digit++) {
    sorter.places[part][digit] = 0;
    for (int way = 0; way < WAYS; way++)
      sorter.places[part][digit] += counts[way][digit];
  }
  return true;
}

static bool scatter_part(void *context, int64_t part, int worker, Error *error) {
  (void)worker;
  (void)error;
  const Sorter sorter = *(const Sorter *)context;
  int64_t places[DIGITS];
  memcpy(places, sorter.places[part], sizeof places);
  const int64_t end = sorter.count * (part + 1) / sorter.parts;
  for (int64_t i = sorter.count * part / sorter.parts; i < end; i++) {
    const uint32_t key = sorter.keys[0][i];
    const int64_t place = places[key >> sorter.shift & 255]++;
    // The 256 output streams are more than the hardware prefetcher can track.
    __builtin_prefetch(&sorter.keys[1][smaller(place + 16, sorter.count)], 1);
    sorter.keys[1][place] = key;
    if (sorter.payloads[0]) {
      __builtin_prefetch(&sorter.payloads[1][smaller(place + 16, sorter.count)], 1);
      sorter.payloads[1][place] = sorter.payloads[0][i];
    }
  }
  return true;
}

static void swap(uint32_t *pair[2]) {
  uint32_t *first = pair[0];
  pair[0] = pair[1];
  pair[1] = first;
}

static bool sort_byte(Pool *pool, int worker, Sorter *sorter, Error *error) {
  Task task = {.function = count_part, .context = sorter, .count = sorter->parts};
  if (!pool_run(pool, &task, worker, error))
    return false;
  int64_t place = 0;
  for (int digit = 0; digit < DIGITS; digit++)
    for (int64_t part = 0; part < sorter->parts; part++) {
      const int64_t count = sorter->places[part][digit];
      sorter->places[part][digit] = place;
      place += count;
    }
  task.function = scatter_part;
  if (!pool_run(pool, &task, worker, error))
    return false;
  swap(sorter->keys);
  swap(sorter->payloads);
  return true;
}

bool radix_sort(Pool *pool, int worker, SortArrays arrays, Error *error) {
  if (arrays.count < 2)
    return true;
  Sorter sorter = {{arrays.keys[0], arrays.keys[1]},
                   {arrays.payloads[0], arrays.payloads[1]},
                   arrays.count,
                   smaller(pool_threads(pool), divide_up(arrays.count, SMALLEST_PART))};
  sorter.places = calloc((size_t)sorter.parts, sizeof *sorter.places);
  if (!sorter.places)
    return fail_memory(error);
  while (sorter.shift < 32 && sort_byte(pool, worker, &sorter, error))
    sorter.shift += 8;
  free(sorter.places);
  return sorter.shift == 32;
}
