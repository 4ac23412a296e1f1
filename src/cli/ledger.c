// An open hash table. It keeps 128 bits of each name in place of the name, so that it stays small.
#include "cli/ledger.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "os/path.h"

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
  Ledger larger = {.capacity = ledger->capacity ? 2 * ledger->capacity : 64};
  larger.entries = calloc((size_t)larger.capacity, sizeof(LedgerEntry));
  if (!larger.entries)
    return fail_memory(error);
  for (int64_t i = 0; i < ledger->capacity; i++)
    if (ledger->entries[i].hash[0])
      *find_slot(&larger, ledger->entries[i].hash) = ledger->entries[i];
  free(ledger->entries);
  ledger->entries = larger.entries;
  ledger->capacity = larger.capacity;
  return true;
}

// As path_identity, with one system call for most names.
static void identify(Ledger *ledger, const char *path, char identity[LONGEST_PATH]) {
  const char *name = path_name(path);
  char folder[LONGEST_PATH];
  if (path_is_stdout(path) || !name[strspn(name, ".")] || path_is_link(path) ||
      !path_beside(folder, path, ".")) {
    path_identity(path, identity);
    return;
  }
  if (strcmp(folder, ledger->folder) != 0) {
    memcpy(ledger->folder, folder, strlen(folder) + 1);
    path_identity(folder, ledger->folder_identity);
  }
  const char *inside = strcmp(ledger->folder_identity, "/") == 0 ? "" : ledger->folder_identity;
  if (snprintf(identity, LONGEST_PATH, "%s/%s", inside, name) >= LONGEST_PATH)
    path_identity(path, identity);
}

LedgerEntry *ledger_entry(Ledger *ledger, const char *path, Error *error) {
  char identity[LONGEST_PATH];
  identify(ledger, path, identity);
  LedgerEntry fresh = {.hash = {hash_text(1, identity), hash_text(~UINT64_C(0), identity)}};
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
