#include "cli/depfile.h"

#include <string.h>

bool depfile_check_name(const Depfile *depfile, const char *name, Error *error) {
  if (!depfile->path || !strpbrk(name, "\n\r\t"))
    return true;
  return refuse(
      error, "--depfile cannot list \"%s\": Make has no way to write a tab or a line break", name);
}

// A % makes a pattern of a target only, and Make would keep a backslash before it anywhere else.
static void add_escaped(Text *rule, const char *name, bool target) {
  const char *special = target ? " #:;=*?[%" : " #:;=*?[|";
  const Buffer *before = &rule->buffer;
  if (before->size > 0 && before->data[before->size - 1] != '\n')
    text_add(rule, " \\\n  ");
  for (; *name; name++) {
    const char after = name[strspn(name, "\\")];
    const bool escaped =
        *name == '\\' ? !after || strchr(special, after) : strchr(special, *name) != NULL;
    text_add(rule, "%s%c", escaped ? "\\" : *name == '$' ? "$" : "", *name);
  }
}

bool depfile_add_target(Depfile *depfile, const char *name, Error *error) {
  if (!depfile->path || path_is_stream(name))
    return true;
  FileEntry *entry = file_table_entry(&depfile->seen, name, error);
  if (!entry)
    return false;
  entry->writer = 1;
  add_escaped(&depfile->rule, name, true);
  return true;
}

bool depfile_add_source(Depfile *depfile, const char *name, Error *error) {
  if (!depfile->path || path_is_stream(name))
    return true;
  FileEntry *entry = file_table_entry(&depfile->seen, name, error);
  if (!entry)
    return false;
  if (entry->reader)
    return true;
  entry->reader = 1;
  return buffer_append(&depfile->sources, name, strlen(name) + 1, error);
}

// A file that is also a target is left out, since it would depend on itself. With `as_rules`, each
// gets an empty rule, so that Make goes on when one has been removed; Ninja would misread that rule
// for a name with a %.
static bool add_sources(Depfile *depfile, bool as_rules, Error *error) {
  for (size_t at = 0; at < depfile->sources.size;) {
    const char *name = (const char *)depfile->sources.data + at;
    at += strlen(name) + 1;
    const FileEntry *entry = file_table_entry(&depfile->seen, name, error);
    if (!entry)
      return false;
    if (entry->writer || (as_rules && strchr(name, '%')))
      continue;
    add_escaped(&depfile->rule, name, as_rules);
    if (as_rules)
      text_add(&depfile->rule, ":\n");
  }
  return true;
}

static bool complete_rule(Depfile *depfile, Error *error) {
  Text *rule = &depfile->rule;
  if (rule->buffer.size == 0)
    add_escaped(rule, depfile->path, true);
  text_add(rule, ":");
  if (!add_sources(depfile, false, error))
    return false;
  text_add(rule, "\n");
  if (!add_sources(depfile, true, error))
    return false;
  if (rule->failed)
    return fail_memory(error);
  return true;
}

bool depfile_prepare(Depfile *depfile, Guard *guard, Error *error) {
  if (!complete_rule(depfile, error) || !file_open(&depfile->file, depfile->path, guard, error))
    return false;
  return file_write(&depfile->file, depfile->rule.buffer.data, depfile->rule.buffer.size, error);
}

bool depfile_write(Depfile *depfile, Guard *guard, Error *error) {
  if (!depfile->path || depfile->file.open)
    return true;
  return depfile_prepare(depfile, guard, error) ? file_commit(&depfile->file, error) : false;
}

void depfile_free(Depfile *depfile) {
  buffer_free(&depfile->rule.buffer);
  buffer_free(&depfile->sources);
  file_close(&depfile->file);
  file_table_free(&depfile->seen);
}
