#include "os/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/disk.h"
#include "os/process.h"

enum { MOST_NAME_TRIES = 1000 };

static bool fail_errno(const File *file, Error *error) {
  return fail(error, "cannot write %s: %s", strcmp(file->path, "-") ? file->path : "to stdout",
              system_message());
}

// Creates the missing folders of a path. The search starts at the innermost folder, because the
// first parts of a path may name a drive or a server.
static bool make_folders(char *path) {
  const size_t length = (size_t)(path_name(path) - path);
  if (length <= (size_t)path_drive_length(path) + 1)
    return true;
  const char separator = path[length - 1];
  path[length - 1] = 0;
  const bool exists = path_exists(path) || (make_folders(path) && disk_make_folder(path));
  path[length - 1] = separator;
  return exists;
}

// Gives the file a temporary name beside its target. An open, nameless file is linked there;
// otherwise a new file is created.
static bool name_temporary(File *file) {
  char path[LONGEST_PATH], name[64];
  bool named = false;
  const unsigned number = temporaries_begin_change();
  for (int attempt = 0; attempt < MOST_NAME_TRIES && !named; attempt++) {
    snprintf(name, sizeof name, ".gpunoise-%u-%u.tmp", process_number(),
             number + (unsigned)attempt);
    if (!path_beside(path, file->target, name))
      break;
    if (file->descriptor != NO_DESCRIPTOR) {
      named = disk_give_name(file->descriptor, path);
    } else {
      file->descriptor = disk_create(path);
      named = file->descriptor != NO_DESCRIPTOR;
    }
    if (!named && errno != EEXIST)
      break;
  }
  if (named) {
    file->temporary.path = strdup(path);
    if (file->temporary.path)
      temporaries_add(&file->temporary);
    else
      disk_remove(path);
  }
  temporaries_end_change();
  return file->temporary.path != NULL;
}

// Call this between temporaries_begin_change and temporaries_end_change.
static void forget_temporary(File *file) {
  temporaries_drop(&file->temporary);
  free(file->temporary.path);
  file->temporary.path = NULL;
}

static bool open_descriptor(File *file) {
  char target[LONGEST_PATH] = "", folder[LONGEST_PATH];
  if (!path_is_stream(file->path) && !path_follow_links(file->path, target))
    return false;
  if (!target[0]) {
    file->descriptor =
        path_is_stdout(file->path) ? disk_open_stdout() : disk_open_stream(file->path);
    return file->descriptor != NO_DESCRIPTOR;
  }
  const bool replacing = path_exists(target);
  if (replacing ? !disk_is_writable(target) : !make_folders(target))
    return false;
  file->target = strdup(target);
  if (!file->target)
    return false;
  if (path_beside(folder, target, "."))
    file->descriptor = disk_create_nameless(folder);
  if (file->descriptor == NO_DESCRIPTOR && !name_temporary(file))
    return false;
  if (replacing)
    disk_copy_mode(target, file->descriptor);
  return true;
}

bool file_open(File *file, const char *path, Error *error) {
  *file = (File){.path = path, .open = true, .descriptor = NO_DESCRIPTOR};
  return open_descriptor(file) ? true : fail_errno(file, error);
}

bool file_write(File *file, const void *data, size_t size, Error *error) {
  return disk_write(file->descriptor, data, size) ? true : fail_errno(file, error);
}

bool file_seek(File *file, uint64_t offset, Error *error) {
  return disk_seek(file->descriptor, offset) ? true : fail_errno(file, error);
}

bool file_seal(File *file, Error *error) {
  if (!file->open || file->descriptor == NO_DESCRIPTOR)
    return true;
  if (file->target && !file->temporary.path && !name_temporary(file))
    return fail_errno(file, error);
  // A network file system may report a full disk only now.
  const bool closed = disk_close(file->descriptor);
  file->descriptor = NO_DESCRIPTOR;
  return closed ? true : fail_errno(file, error);
}

// ---- Committing ----

typedef struct {
  char path[LONGEST_PATH + sizeof ".old"];
} BackupName;

static BackupName backup_name(const File *file) {
  BackupName name;
  snprintf(name.path, sizeof name.path, "%s.old", file->temporary.path);
  return name;
}

// A hard link keeps the target in place meanwhile. File systems without links need a rename.
static bool back_up_target(File *file) {
  if (!path_exists(file->target) || path_is_stream(file->target))
    return true;
  const BackupName backup = backup_name(file);
  file->has_backup = disk_link(file->target, backup.path) || disk_rename(file->target, backup.path);
  return file->has_backup;
}

// The last file needs no backup, since nothing can fail after it.
static bool replace_target(File *file) {
  if (file->next && !back_up_target(file))
    return false;
  return disk_rename(file->temporary.path, file->target);
}

static void restore_target(const File *file, bool is_replaced) {
  if (file->has_backup && (is_replaced || !path_exists(file->target)))
    disk_rename(backup_name(file).path, file->target);
  else if (file->has_backup)
    disk_remove(backup_name(file).path);
  else if (is_replaced)
    disk_remove(file->target);
}

static bool replace_targets(File *first, Error *error) {
  File *failed = first;
  while (failed && (!failed->target || replace_target(failed)))
    failed = failed->next;
  if (failed) {
    (void)fail_errno(failed, error);
    restore_target(failed, false);
  }
  for (File *file = first; file != failed; file = file->next) {
    if (!file->target)
      continue;
    if (failed)
      restore_target(file, true);
    else if (file->has_backup)
      disk_remove(backup_name(file).path);
    forget_temporary(file);
  }
  return !failed;
}

bool file_commit(File *file, Error *error) {
  for (File *each = file; each; each = each->next)
    if (!file_seal(each, error))
      return false;
  temporaries_begin_change();
  const bool replaced = replace_targets(file, error);
  temporaries_end_change();
  return replaced;
}

void file_close(File *file) {
  if (file->open && file->descriptor != NO_DESCRIPTOR)
    disk_close(file->descriptor);
  if (file->temporary.path) {
    temporaries_begin_change();
    disk_remove(file->temporary.path);
    forget_temporary(file);
    temporaries_end_change();
  }
  free(file->target);
  *file = (File){0};
}
