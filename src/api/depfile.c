#include "api/depfile.h"

#include <stdio.h>
#include <string.h>

// Each stands for names that a tool would misread, and is a file that it never finds, so that it
// always rebuilds. To Make, the first is a variable with no value.
// src/package/retarget-depfile.cmake looks for the part that they share.
#define STALE_BUT_IN_MAKE "$(gpunoise-always-rebuilds-but-in-make)"
#define STALE "gpunoise-always-rebuilds"

// Says whether the name can be listed, and warns of the first among the worst.
static bool admit_name(Depfile *depfile, const char *name, bool is_target) {
  const NameReaders readers = make_name_readers(name);
  const bool is_lost = readers == READ_BY_NONE && is_target && !make_name_may_stand_alone(name);
  if (readers > depfile->readers || is_lost) {
    depfile->readers = readers;
    depfile->warning = (Line){0};
    line_add(
        &depfile->warning, "--depfile %s: %s the name \"%s\", so %s; rename the file",
        depfile->path, readers == READ_BY_MAKE ? "only Make can read" : "no rule can hold", name,
        readers == READ_BY_MAKE ? "under Ninja and CMake the outputs always rebuild"
        : is_lost ? "Make cannot tell when that file is stale, and any other outputs always rebuild"
                  : "the outputs always rebuild");
  }
  return readers != READ_BY_NONE;
}

typedef struct {
  char text[LONGEST_PATH];
} RuleName;

// In a rule, a backslash would be an escape.
static RuleName with_slashes(const char *path) {
  RuleName name;
  snprintf(name.text, sizeof name.text, "%s", path);
  path_use_slashes(name.text);
  return name;
}

static void add_target(Depfile *depfile, const char *name) {
  depfile->has_target = true;
  if (admit_name(depfile, name, true)) {
    text_add(&depfile->targets, "%s", depfile->targets.buffer.size > 0 ? " \\\n  " : "");
    make_name_add(&depfile->targets, name, true);
  } else if (make_name_may_stand_alone(name)) {
    make_name_add(&depfile->own_rules, name, true);
    text_add(&depfile->own_rules, " : " STALE "\n");
  }
}

bool depfile_add_target(Depfile *depfile, const char *name, Error *error) {
  if (!depfile->path || path_is_stream(name))
    return true;
  FileEntry *entry = file_table_entry(&depfile->seen, name, error);
  if (!entry)
    return false;
  entry->writer = 1;
  add_target(depfile, with_slashes(name).text);
  return true;
}

bool depfile_add_source(Depfile *depfile, const char *name, Error *error) {
  if (!depfile->path || path_is_stream(name))
    return true;
  FileEntry *entry = file_table_entry(&depfile->seen, name, error);
  if (!entry || entry->reader)
    return entry != NULL;
  entry->reader = 1;
  const RuleName source = with_slashes(name);
  return buffer_append(&depfile->sources, source.text, strlen(source.text) + 1, error);
}

// A file that is also a target is left out, since it would depend on itself. Each other gets an
// empty rule, so that Make goes on when one has been removed.
static bool list_sources(Depfile *depfile, Text *list, Text *empty_rules, Error *error) {
  for (size_t at = 0; at < depfile->sources.size;) {
    const char *name = (const char *)depfile->sources.data + at;
    at += strlen(name) + 1;
    const FileEntry *entry = file_table_entry(&depfile->seen, name, error);
    if (!entry)
      return false;
    if (entry->writer || !admit_name(depfile, name, false))
      continue;
    text_add(list, " \\\n  ");
    make_name_add(list, name, false);
    make_name_add(empty_rules, name, true);
    text_add(empty_rules, ":\n");
  }
  return true;
}

// Ninja stops at a target that it was not told of, unless that is the first.
static void write_rules(const Depfile *depfile, const Text *list, const Text *empty_rules,
                        Text *rules) {
  const bool is_odd = depfile->readers != READ_BY_ALL, is_stale = depfile->readers == READ_BY_NONE;
  text_add(rules, "%s%s:%s%s%s\n", is_odd ? STALE_BUT_IN_MAKE " " : "",
           text_string(&depfile->targets), is_odd ? " " STALE_BUT_IN_MAKE : "",
           is_stale ? " " STALE : "", text_string(list));
  text_add(rules, "%s%s%s", text_string(&depfile->own_rules), is_stale ? STALE ":\n" : "",
           text_string(empty_rules));
}

bool depfile_prepare(Depfile *depfile, Error *error) {
  if (!depfile->has_target)
    add_target(depfile, with_slashes(depfile->path).text);
  Text list = {0}, empty_rules = {0}, rules = {0};
  bool good = list_sources(depfile, &list, &empty_rules, error);
  write_rules(depfile, &list, &empty_rules, &rules);
  if (good && (depfile->targets.failed || depfile->own_rules.failed || list.failed ||
               empty_rules.failed || rules.failed))
    good = fail_memory(error);
  if (good)
    good = file_open(&depfile->file, depfile->path, error);
  if (good)
    good = file_write(&depfile->file, rules.buffer.data, rules.buffer.size, error);
  buffer_free(&list.buffer);
  buffer_free(&empty_rules.buffer);
  buffer_free(&rules.buffer);
  return good;
}

bool depfile_write(Depfile *depfile, Error *error) {
  if (!depfile->path || depfile->file.open)
    return true;
  return depfile_prepare(depfile, error) ? file_commit(&depfile->file, error) : false;
}

void depfile_free(Depfile *depfile) {
  buffer_free(&depfile->targets.buffer);
  buffer_free(&depfile->own_rules.buffer);
  buffer_free(&depfile->sources);
  file_close(&depfile->file);
  file_table_free(&depfile->seen);
}
