#include "cli/depfile.h"

#include <string.h>

#include "os/file.h"

bool depfile_check_name(const Depfile *depfile, const char *name, Error *error) {
  return !depfile->path || !strpbrk(name, "\n\r\t") ||
         refuse(error,
                "--depfile cannot list \"%s\": Make has no way to write a tab or a line break",
                name);
}

// A % makes a pattern of a target only, and Make would keep a backslash before it anywhere else.
static bool append_escaped(Buffer *rule, const char *name, bool target, Error *error) {
  const char *special = target ? " #:;=*?[%" : " #:;=*?[|";
  bool good = rule->size == 0 || rule->data[rule->size - 1] == '\n' ||
              buffer_append(rule, " \\\n  ", 5, error);
  for (; good && *name; name++) {
    const char after = name[strspn(name, "\\")];
    const bool escaped =
        *name == '\\' ? !after || strchr(special, after) : strchr(special, *name) != NULL;
    if (escaped || *name == '$')
      good = buffer_append(rule, escaped ? "\\" : "$", 1, error);
    good = good && buffer_append(rule, name, 1, error);
  }
  return good;
}

bool depfile_add_target(Depfile *depfile, const char *name, Error *error) {
  if (!depfile->path || path_is_stream(name))
    return true;
  LedgerEntry *entry = ledger_entry(&depfile->seen, name, error);
  if (entry)
    entry->writer = 1;
  return entry && append_escaped(&depfile->targets, name, true, error);
}

bool depfile_add_source(Depfile *depfile, const char *name, Error *error) {
  if (!depfile->path || path_is_stream(name))
    return true;
  LedgerEntry *entry = ledger_entry(&depfile->seen, name, error);
  return entry &&
         (entry->reader++ > 0 || buffer_append(&depfile->sources, name, strlen(name) + 1, error));
}

// A file that is also a target is left out, since it would depend on itself. With `as_rules`, each
// gets an empty rule, so that Make goes on when one has been removed; Ninja would misread that rule
// for a name with a %.
static bool append_sources(Depfile *depfile, bool as_rules, Error *error) {
  Buffer *rule = &depfile->targets;

  for (size_t at = 0; at < depfile->sources.size;) {
    const char *name = (const char *)depfile->sources.data + at;
    const LedgerEntry *entry = ledger_entry(&depfile->seen, name, error);
    if (!entry)
      return false;
    if (!entry->writer && !(as_rules && strchr(name, '%')) &&
        (!append_escaped(rule, name, as_rules, error) ||
         (as_rules && !buffer_append(rule, ":\n", 2, error))))
      return false;
    at += strlen(name) + 1;
  }
  return true;
}

static bool complete_rule(Depfile *depfile, Error *error) {
  Buffer *rule = &depfile->targets;
  return (rule->size > 0 || append_escaped(rule, depfile->path, true, error)) &&
         buffer_append(rule, ":", 1, error) && append_sources(depfile, false, error) &&
         buffer_append(rule, "\n", 1, error) && append_sources(depfile, true, error);
}

bool depfile_write(Depfile *depfile, Guard *guard, Error *error) {
  File file = {0};
  const bool good =
      !depfile->path ||
      (complete_rule(depfile, error) && file_open(&file, depfile->path, guard, error) &&
       file_write(&file, depfile->targets.data, depfile->targets.size, error) &&
       file_commit(&file, error));
  file_close(&file);
  return good;
}

void depfile_free(Depfile *depfile) {
  buffer_free(&depfile->targets);
  buffer_free(&depfile->sources);
  ledger_free(&depfile->seen);
}
