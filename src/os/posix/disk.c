#include "os/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/process.h"

Descriptor disk_open_stdout(void) {
  errno = EBADF;
  return process_had_stdout() ? dup(STDOUT_FILENO) : NO_DESCRIPTOR;
}

Descriptor disk_open_stream(const char *path) {
  return open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
}

Descriptor disk_open_to_append(const char *path) {
  return open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
}

Descriptor disk_create(const char *path) {
  return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

Descriptor disk_create_nameless(const char *folder) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", X_OK) == 0)
    return open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
#else
  (void)folder;
#endif
  return NO_DESCRIPTOR;
}

bool disk_give_name(Descriptor nameless, const char *path) {
  char source[64];
  snprintf(source, sizeof source, "/proc/self/fd/%d", nameless);
  return linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

bool disk_write(Descriptor descriptor, const void *data, size_t size) {
  for (const char *next = data; size;) {
    const ssize_t written = write(descriptor, next, size);
    if (written >= 0) {
      next += written;
      size -= (size_t)written;
    } else if (errno == EAGAIN) { // The pipe was inherited in non-blocking mode.
      poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

bool disk_seek(Descriptor descriptor, uint64_t offset) {
  return lseek(descriptor, (off_t)offset, SEEK_SET) >= 0;
}

bool disk_close(Descriptor descriptor) {
  return close(descriptor) == 0;
}

bool disk_is_writable(const char *path) {
  return access(path, W_OK) == 0;
}

void disk_copy_mode(const char *from, Descriptor to) {
  struct stat status;
  if (stat(from, &status) == 0)
    fchmod(to, status.st_mode & 0777);
}

bool disk_make_folder(const char *path) {
  return mkdir(path, 0777) == 0 || errno == EEXIST;
}

bool disk_link(const char *path, const char *second_name) {
  return link(path, second_name) == 0;
}

bool disk_rename(const char *from, const char *to) {
  return rename(from, to) == 0;
}

void disk_remove(const char *path) {
  unlink(path);
}
