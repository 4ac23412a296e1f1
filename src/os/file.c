#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

// Renames the temporary to its target, or removes it.
static bool settle_temporary(File *file, bool keep) {
  guard_enter(file->guard);
  bool kept = false;
  if (keep)
    kept = rename(file->temporary.path, file->target) == 0;
  const int cause = errno;
  if (!kept)
    unlink(file->temporary.path);
  guard_drop(file->guard, &file->temporary);
  guard_leave(file->guard);
  free(file->temporary.path);
  file->temporary.path = NULL;
  errno = cause;
  return kept;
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
    file->descriptor = dup(STDOUT_FILENO);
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

bool file_commit(File *file, Error *error) {
  if (file->target && !file->temporary.path && !name_temporary(file))
    return fail_errno(file, error);
  // A network file system may report a full disk only now.
  const bool closed = close(file->descriptor) == 0;
  file->descriptor = -1;
  if (!closed)
    return fail_errno(file, error);
  if (file->target && !settle_temporary(file, true))
    return fail_errno(file, error);
  return true;
}

void file_close(File *file) {
  if (file->open && file->descriptor >= 0)
    close(file->descriptor);
  if (file->temporary.path)
    settle_temporary(file, false);
  free(file->target);
  *file = (File){0};
}
