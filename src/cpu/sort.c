#include "cpu/sort.h"

#include <string.h>

#include "base/buffer.h"
#include "base/rect.h"

enum { DIGITS = 256, SMALLEST_PART = 1 << 16 };

// Each thread counts and then scatters its own part, so parts keep their order.
typedef struct {
  uint32_t *keys[2], *payloads[2]; // From, and to.
  int64_t count, parts;
  int shift;
  int64_t (*places)[DIGITS];
} Sorter;

static bool count_part(void *context, int64_t part, int worker, Error *error) {
  (void)worker;
  (void)error;
  const Sorter sorter = *(const Sorter *)context;
  int64_t counts[DIGITS] = {0};
  const int64_t end = sorter.count * (part + 1) / sorter.parts;
  for (int64_t i = sorter.count * part / sorter.parts; i < end; i++)
    counts[sorter.keys[0][i] >> sorter.shift & 255]++;
  memcpy(sorter.places[part], counts, sizeof counts);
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
    // There are more streams than the processor's own prefetcher follows.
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

static bool sort_byte(Pool *pool, Sorter *sorter, Error *error) {
  if (!pool_run(pool, &(Task){.function = count_part, .context = sorter, .count = sorter->parts}, 0,
                error))
    return false;
  int64_t place = 0;
  for (int digit = 0; digit < DIGITS; digit++)
    for (int64_t part = 0; part < sorter->parts; part++) {
      const int64_t count = sorter->places[part][digit];
      sorter->places[part][digit] = place;
      place += count;
    }
  const bool good = pool_run(
      pool, &(Task){.function = scatter_part, .context = sorter, .count = sorter->parts}, 0, error);
  swap(sorter->keys);
  swap(sorter->payloads);
  return good;
}

bool radix_sort(Pool *pool, uint32_t *keys, uint32_t *payloads, int64_t count, Error *error) {
  if (count < 2)
    return true;
  const int64_t parts = smaller(pool_threads(pool), divide_up(count, SMALLEST_PART));
  Buffer spare = {0}, places = {0};
  bool good =
      buffer_reserve(&spare, (size_t)count * sizeof(uint32_t) * (payloads ? 2 : 1), error) &&
      buffer_reserve(&places, (size_t)parts * sizeof(int64_t[DIGITS]), error);
  if (good) {
    uint32_t *room = (uint32_t *)spare.data;
    Sorter sorter = {{keys, room},
                     {payloads, payloads ? room + count : NULL},
                     count,
                     parts,
                     .places = (void *)places.data};
    for (; good && sorter.shift < 32; sorter.shift += 8)
      good = sort_byte(pool, &sorter, error);
  }
  buffer_free(&spare);
  buffer_free(&places);
  return good;
}
