#include "api/depfile.h"

#include <stdio.h>
#include <string.h>

// When a build tool would misread a name, the rule gets one of these prerequisites. No such file
// exists, so the tool always rebuilds. Make expands the first to nothing, so only other tools see
// it. src/package/retarget-depfile.cmake searches for the text that the two share.
#define STALE_BUT_IN_MAKE "$(gpunoise-always-rebuilds-but-in-make)"
#define STALE "gpunoise-always-rebuilds"

// Returns whether the main rule can list the name. Warns once, about the least portable name.
static bool can_list_name(Depfile *depfile, const char *name, bool is_target) {
  const NameReaders readers = make_name_readers(name);
  const bool is_untracked =
      readers == READ_BY_NONE && is_target && !make_name_may_stand_alone(name);
  if (readers > depfile->readers || is_untracked) {
    depfile->readers = readers;
    depfile->warning = (Line){0};
    line_add(&depfile->warning, "--depfile %s: %s the name \"%s\", so %s; rename the file",
             depfile->path, readers == READ_BY_MAKE ? "only Make can read" : "no rule can hold",
             name,
             readers == READ_BY_MAKE ? "under Ninja and CMake the outputs always rebuild"
             : is_untracked
                 ? "Make cannot tell when that file is stale, and any other outputs always rebuild"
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
  if (can_list_name(depfile, name, true)) {
    text_add(&depfile->targets, "%s", depfile->targets.buffer.size > 0 ? " \\\n  " : "");
    make_name_add(&depfile->targets, name, true);
  } else if (make_name_may_stand_alone(name)) {
    make_name_add(&depfile->extra_rules, name, true);
    text_add(&depfile->extra_rules, " : " STALE "\n");
  }
}

bool depfile_add_target(Depfile *depfile, const char *name, Error *error) {
  if (depfile->outer && !depfile_add_target(depfile->outer, name, error))
    return false;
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
  if (depfile->outer && !depfile_add_source(depfile->outer, name, error))
    return false;
  if (!depfile->path || (path_is_stream(name) && !path_is_folder(name)))
    return true;
  FileEntry *entry = file_table_entry(&depfile->seen, name, error);
  if (!entry || entry->reader)
    return entry != NULL;
  entry->reader = 1;
  const RuleName source = with_slashes(name);
  return buffer_append(&depfile->sources, source.text, strlen(source.text) + 1, error);
}

// A source that is also a target is left out, because it would depend on itself. Every other source
// gets an empty rule, so that Make continues if the file has been removed.
static bool list_sources(Depfile *depfile, Text *list, Text *empty_rules, Error *error) {
  for (size_t at = 0; at < depfile->sources.size;) {
    const char *name = (const char *)depfile->sources.data + at;
    at += strlen(name) + 1;
    const FileEntry *entry = file_table_entry(&depfile->seen, name, error);
    if (!entry)
      return false;
    if (entry->writer || !can_list_name(depfile, name, false))
      continue;
    text_add(list, " \\\n  ");
    make_name_add(list, name, false);
    make_name_add(empty_rules, name, true);
    text_add(empty_rules, ":\n");
  }
  return true;
}

// Ninja rejects a target that its build file does not declare, unless that target comes first.
static void write_rules(const Depfile *depfile, const Text *list, const Text *empty_rules,
                        Text *rules) {
  const bool needs_make = depfile->readers != READ_BY_ALL,
             is_stale = depfile->readers == READ_BY_NONE;
  text_add(rules, "%s%s:%s%s%s\n", needs_make ? STALE_BUT_IN_MAKE " " : "",
           text_string(&depfile->targets), needs_make ? " " STALE_BUT_IN_MAKE : "",
           is_stale ? " " STALE : "", text_string(list));
  text_add(rules, "%s%s%s", text_string(&depfile->extra_rules), is_stale ? STALE ":\n" : "",
           text_string(empty_rules));
}

bool depfile_prepare(Depfile *depfile, Error *error) {
  if (!depfile->has_target)
    add_target(depfile, with_slashes(depfile->path).text);
  Text list = {0}, empty_rules = {0}, rules = {0};
  bool good = list_sources(depfile, &list, &empty_rules, error);
  write_rules(depfile, &list, &empty_rules, &rules);
  if (good && (depfile->targets.failed || depfile->extra_rules.failed || list.failed ||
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
  buffer_free(&depfile->extra_rules.buffer);
  buffer_free(&depfile->sources);
  file_close(&depfile->file);
  file_table_free(&depfile->seen);
}
