#include "api/journal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "io/text_file.h"
#include "os/disk.h"
#include "os/file.h"

enum { FIELD_BYTES = 17, LINE_BYTES = 3 * FIELD_BYTES };

typedef struct Journal {
  struct Journal *next;
  const char *path;
  JournalEntry *entries; // A hash table with linear probing, in which a name of 0 is empty.
  size_t capacity, count;
} Journal;

typedef struct {
  char text[LINE_BYTES + 1];
} JournalLine;

static uint64_t hash_name(const char *output) {
  return hash_text(0, path_name(output)) | 1;
}

static JournalLine format_entry(JournalEntry entry) {
  JournalLine line;
  snprintf(line.text, sizeof line.text, "%016" PRIx64 " %016" PRIx64 " %016" PRIx64 "\n",
           entry.name, entry.stamps, entry.contents);
  return line;
}

static JournalEntry *find_slot(const Journal *journal, uint64_t name) {
  size_t at = (name >> 1) % journal->capacity;
  while (journal->entries[at].name && journal->entries[at].name != name)
    at = (at + 1) % journal->capacity;
  return &journal->entries[at];
}

// A line counts by its end, so that it does not matter if the one before was cut short.
static void add_lines(Journal *journal, Content text) {
  for (size_t end = LINE_BYTES, next; end <= text.size; end = next) {
    const char *line = (const char *)text.data + end - LINE_BYTES;
    const bool is_whole = line[LINE_BYTES - 1] == '\n';
    next = end + (is_whole ? LINE_BYTES : 1);
    if (!is_whole)
      continue;
    const JournalEntry entry = {strtoull(line, NULL, 16) | 1,
                                strtoull(line + FIELD_BYTES, NULL, 16),
                                strtoull(line + LINE_BYTES - FIELD_BYTES, NULL, 16)};
    JournalEntry *slot = find_slot(journal, entry.name);
    journal->count += !slot->name;
    *slot = entry;
  }
}

// Drops the lines that later ones have replaced. If that fails, the journal only stays longer.
static void shorten(const Journal *journal) {
  File file = {0};
  Text text = {0};
  Error ignored;
  for (size_t i = 0; i < journal->capacity; i++)
    if (journal->entries[i].name)
      text_add(&text, "%s", format_entry(journal->entries[i]).text);
  if (!text.failed && file_open(&file, journal->path, &ignored) &&
      file_write(&file, text.buffer.data, text.buffer.size, &ignored))
    (void)file_commit(&file, &ignored);
  file_close(&file);
  buffer_free(&text.buffer);
}

static bool read_journal(Journal *journal, bool may_write, Arena *arena, Error *error) {
  enum { LARGEST_JOURNAL = 1 << 29, SPARE_LINES = 64 };
  Buffer text = {0};
  if (path_stamp(journal->path, &(FileStamp){0}) &&
      !read_whole_file(&(Storage){.has_whole_disk = true}, journal->path, LARGEST_JOURNAL, &text,
                       &(Error){0}))
    text.size = 0;
  const size_t lines = text.size / LINE_BYTES;
  journal->capacity = 2 * lines + 1;
  journal->entries = arena_alloc(arena, journal->capacity, sizeof(JournalEntry));
  if (journal->entries)
    add_lines(journal, (Content){text.data, text.size});
  buffer_free(&text);
  if (may_write && journal->entries && lines > 2 * journal->count + SPARE_LINES)
    shorten(journal);
  return journal->entries || fail_memory(error);
}

bool journal_find(Journals *journals, const char *output, bool may_write,
                  const JournalEntry **entry, Error *error) {
  char path[LONGEST_PATH];
  *entry = NULL;
  if (!path_beside(path, output, JOURNAL_NAME))
    return true;
  Journal **link = &journals->buckets[hash_text(0, path) % JOURNAL_BUCKETS];
  while (*link && strcmp((*link)->path, path) != 0)
    link = &(*link)->next;
  if (!*link) {
    Journal journal = {.path = arena_string(&journals->arena, path)};
    if (!journal.path || !read_journal(&journal, may_write, &journals->arena, error) ||
        !(*link = arena_copy(&journals->arena, &journal, sizeof journal)))
      return fail_memory(error);
  }
  const JournalEntry *slot = find_slot(*link, hash_name(output));
  *entry = slot->name ? slot : NULL;
  return true;
}

bool journal_append(const char *output, uint64_t stamps, uint64_t contents, Error *error) {
  char path[LONGEST_PATH];
  const JournalLine line = format_entry((JournalEntry){hash_name(output), stamps, contents});
  const Descriptor file =
      path_beside(path, output, JOURNAL_NAME) ? disk_open_to_append(path) : NO_DESCRIPTOR;
  const bool is_written = file != NO_DESCRIPTOR && disk_write(file, line.text, LINE_BYTES);
  if (!is_written)
    (void)fail(error, "cannot write " JOURNAL_NAME " beside %s: %s", output, system_message());
  if (file != NO_DESCRIPTOR)
    disk_close(file);
  return is_written;
}

void journals_free(Journals *journals) {
  arena_free(&journals->arena);
}
