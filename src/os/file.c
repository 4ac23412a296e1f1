#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/process.h"

enum { MOST_NAME_TRIES = 1000 };

static bool fail_errno(const File *file, Error *error) {
  return fail(error, "cannot write %s: %s", strcmp(file->path, "-") ? file->path : "to stdout",
              strerror(errno));
}

static bool make_folders(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = 0;
    bool exists = path_exists(path);
    if (!exists)
      exists = mkdir(path, 0777) == 0 || errno == EEXIST;
    *slash = '/';
    if (!exists)
      return false;
  }
  return true;
}

// Gives the file a hidden name beside its target: by linking it there if it is open, else by
// creating it.
static bool name_temporary(File *file) {
  char path[LONGEST_PATH], name[64], source[64];
  snprintf(source, sizeof source, "/proc/self/fd/%d", file->descriptor);
  bool named = false;
  const unsigned number = guard_enter(file->guard);
  for (int attempt = 0; attempt < MOST_NAME_TRIES && !named; attempt++) {
    snprintf(name, sizeof name, ".gpunoise-%ld-%u.tmp", (long)getpid(), number + (unsigned)attempt);
    if (!path_beside(path, file->target, name))
      break;
    if (file->descriptor >= 0) {
      named = linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
    } else {
      file->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
      named = file->descriptor >= 0;
    }
    if (!named && errno != EEXIST)
      break;
  }
  if (named) {
    file->temporary.path = strdup(path);
    if (file->temporary.path)
      guard_add(file->guard, &file->temporary);
    else
      unlink(path);
  }
  guard_leave(file->guard);
  return file->temporary.path != NULL;
}

// The guard must have been entered.
static void forget_temporary(File *file) {
  guard_drop(file->guard, &file->temporary);
  free(file->temporary.path);
  file->temporary.path = NULL;
}

// A file without a name leaves nothing behind even after SIGKILL or a crash in a driver.
static void open_nameless(File *file) {
#ifdef O_TMPFILE
  char folder[LONGEST_PATH];
  if (access("/proc/self/fd", X_OK) == 0 && path_beside(folder, file->target, "."))
    file->descriptor = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
#else
  (void)file;
#endif
}

static bool open_descriptor(File *file) {
  if (path_is_stdout(file->path)) {
    errno = EBADF;
    file->descriptor = process_had_stdout() ? dup(STDOUT_FILENO) : -1;
    return file->descriptor >= 0;
  }
  char target[LONGEST_PATH] = "";
  if (!path_is_stream(file->path) && !path_follow_links(file->path, target))
    return false;
  if (!target[0]) {
    file->descriptor = open(file->path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    return file->descriptor >= 0;
  }
  struct stat earlier;
  const bool replacing = stat(target, &earlier) == 0;
  if (replacing ? access(target, W_OK) != 0 : !make_folders(target))
    return false;
  file->target = strdup(target);
  if (!file->target)
    return false;
  open_nameless(file);
  if (file->descriptor < 0 && !name_temporary(file))
    return false;
  if (replacing)
    fchmod(file->descriptor, earlier.st_mode & 0777); // Some file systems have no modes.
  return true;
}

bool file_open(File *file, const char *path, Guard *guard, Error *error) {
  *file = (File){.path = path, .guard = guard, .open = true, .descriptor = -1};
  if (!open_descriptor(file))
    return fail_errno(file, error);
  return true;
}

bool file_write(File *file, const void *data, size_t size, Error *error) {
  for (const char *next = data; size;) {
    const ssize_t written = write(file->descriptor, next, size);
    if (written >= 0) {
      next += written;
      size -= (size_t)written;
    } else if (errno == EAGAIN) { // Whoever made the pipe made it non-blocking.
      poll(&(struct pollfd){.fd = file->descriptor, .events = POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
      return fail_errno(file, error);
    }
  }
  return true;
}

bool file_seek(File *file, uint64_t offset, Error *error) {
  return lseek(file->descriptor, (off_t)offset, SEEK_SET) >= 0 ? true : fail_errno(file, error);
}

bool file_seal(File *file, Error *error) {
  if (!file->open || file->descriptor < 0)
    return true;
  if (file->target && !file->temporary.path && !name_temporary(file))
    return fail_errno(file, error);
  // A network file system may report a full disk only now.
  const bool closed = close(file->descriptor) == 0;
  file->descriptor = -1;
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

// With a second link, the target is never missing. Some file systems have no links.
static bool back_up_target(File *file) {
  if (!path_exists(file->target) || path_is_stream(file->target))
    return true;
  const BackupName backup = backup_name(file);
  file->has_backup = link(file->target, backup.path) == 0 || rename(file->target, backup.path) == 0;
  return file->has_backup;
}

// The last file needs no backup, since nothing can fail after it.
static bool replace_target(File *file) {
  if (file->next && !back_up_target(file))
    return false;
  return rename(file->temporary.path, file->target) == 0;
}

static void restore_target(const File *file, bool is_replaced) {
  if (!file->has_backup) {
    if (is_replaced)
      unlink(file->target);
    return;
  }
  // Renaming does nothing where the two are still one file.
  if (rename(backup_name(file).path, file->target) == 0)
    unlink(backup_name(file).path);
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
      unlink(backup_name(file).path);
    forget_temporary(file);
  }
  return !failed;
}

bool file_commit(File *file, Error *error) {
  Guard *guard = file->guard;
  for (File *each = file; each; each = each->next)
    if (!file_seal(each, error))
      return false;
  guard_enter(guard);
  const bool replaced = replace_targets(file, error);
  guard_leave(guard);
  return replaced;
}

void file_close(File *file) {
  if (file->open && file->descriptor >= 0)
    close(file->descriptor);
  if (file->temporary.path) {
    guard_enter(file->guard);
    unlink(file->temporary.path);
    forget_temporary(file);
    guard_leave(file->guard);
  }
  free(file->target);
  *file = (File){0};
}
