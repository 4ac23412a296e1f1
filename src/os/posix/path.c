#include "os/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

enum { MOST_LINKS = 40 };

bool path_is_null(const char *path) {
  return strcmp(path, NULL_DEVICE) == 0;
}

bool path_is_stream(const char *path) {
  struct stat status;
  return path_is_stdout(path) || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

const char *path_fault(const char *path) {
  (void)path;
  return NULL;
}

bool path_exists(const char *path) {
  return access(path, F_OK) == 0;
}

bool path_is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

// Some file systems leave the type out of their listings.
static EntryKind entry_kind(DIR *listing, const struct dirent *entry) {
  struct stat status;
  int type = entry->d_type;
  if (type == DT_UNKNOWN &&
      fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
    type = IFTODT(status.st_mode);
  return type == DT_REG ? ENTRY_FILE : type == DT_DIR ? ENTRY_FOLDER : ENTRY_OTHER;
}

bool path_list_folder(const char *folder, FolderVisitor *visit, void *context) {
  DIR *listing = opendir(folder);
  if (!listing)
    return false;
  for (const struct dirent *entry; (entry = readdir(listing));)
    visit(context, entry->d_name, entry_kind(listing, entry));
  closedir(listing);
  return true;
}

bool path_name_may_be_alias(const char *path) {
  char first;
  return readlink(path, &first, 1) >= 0;
}

bool path_stamp(const char *path, FileStamp *stamp) {
  struct stat status;
  if (path_is_stdin(path) || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
    return false;
  *stamp = (FileStamp){status.st_size,
                       {(int64_t)status.st_dev, (int64_t)status.st_ino, status.st_ctim.tv_sec,
                        status.st_ctim.tv_nsec}};
  return true;
}

bool path_strict_stamp(const char *path, FileStamp *stamp) {
  return path_stamp(path, stamp);
}

bool path_follow_links(const char *path, char target[LONGEST_PATH]) {
  if (!path_beside(target, "", path))
    return false;
  for (int links = 0; links < MOST_LINKS; links++) {
    char link[LONGEST_PATH], next[LONGEST_PATH];
    const ssize_t length = readlink(target, link, sizeof link - 1);
    if (length < 0)
      return errno != ENAMETOOLONG;
    if (!strncmp(target, "/proc/", 6) || !strncmp(target, "/dev/fd/", 8)) {
      target[0] = 0;
      return true;
    }
    link[length] = 0;
    if (!path_beside(next, target, link))
      return false;
    memcpy(target, next, strlen(next) + 1);
  }
  errno = ELOOP;
  return false;
}

// Resolves the longest prefix of the path that exists, and appends the rest. Modifies `path`.
static void resolve(char *path, char result[LONGEST_PATH]) {
  const int folder = (int)(path_name(path) - path);
  if (realpath(*path ? path : ".", result))
    return;
  const char *name = path + folder;
  if (folder > 0)
    path[folder - 1] = 0;
  if (folder > 1)
    resolve(path, result);
  else if (folder == 1 || !realpath(".", result))
    result[0] = 0;
  const size_t length = strcmp(result, "/") == 0 ? 0 : strlen(result);
  if (strcmp(name, "..") == 0 && length > 0)
    result[path_name(result) - result - 1] = 0;
  else if (*name && strcmp(name, ".") != 0)
    snprintf(result + length, LONGEST_PATH - length, "/%s", name);
}

void path_identity(const char *path, char identity[LONGEST_PATH]) {
  char target[LONGEST_PATH];
  if (!path_is_stdout(path) && path_follow_links(path, target) && target[0])
    resolve(target, identity);
  else if (path_is_stdout(path) ||
           !realpath(path, identity)) // /dev/fd/N may lead to a regular file.
    snprintf(identity, LONGEST_PATH, "%s", path_is_stdout(path) ? "-" : path);
}
