// An open hash table. It keeps 128 bits of each name in place of the name, so that it stays small.
#include "cli/ledger.h"

#include <stdlib.h>

#include "base/random.h"
#include "io/path.h"

static LedgerEntry *find_slot(const Ledger *ledger, const uint64_t hash[2]) {
  for (uint64_t at = hash[1];; at++) {
    LedgerEntry *entry = &ledger->entries[at & (uint64_t)(ledger->capacity - 1)];
    if (!entry->hash[0] || (entry->hash[0] == hash[0] && entry->hash[1] == hash[1]))
      return entry;
  }
}

static bool make_room(Ledger *ledger, Error *error) {
  if (4 * ledger->count < 3 * ledger->capacity)
    return true;
  Ledger larger = {.count = ledger->count,
                   .capacity = ledger->capacity ? 2 * ledger->capacity : 64};
  larger.entries = calloc((size_t)larger.capacity, sizeof(LedgerEntry));
  if (!larger.entries)
    return fail_memory(error);
  for (int64_t i = 0; i < ledger->capacity; i++)
    if (ledger->entries[i].hash[0])
      *find_slot(&larger, ledger->entries[i].hash) = ledger->entries[i];
  free(ledger->entries);
  *ledger = larger;
  return true;
}

LedgerEntry *ledger_entry(Ledger *ledger, const char *path, Error *error) {
  char identity[PATH_MAX];
  path_identity(path, identity);
  LedgerEntry fresh = {.hash = {1, 2}};
  for (const char *next = identity; *next; next++)
    for (int i = 0; i < 2; i++)
      fresh.hash[i] = random_bits(&(Random){fresh.hash[i] ^ (unsigned char)*next});
  fresh.hash[0] |= 1; // Zero marks an empty slot.
  if (!make_room(ledger, error))
    return NULL;
  LedgerEntry *entry = find_slot(ledger, fresh.hash);
  if (!entry->hash[0]) {
    *entry = fresh;
    ledger->count++;
  }
  return entry;
}

void ledger_free(Ledger *ledger) {
  free(ledger->entries);
  *ledger = (Ledger){0};
}
