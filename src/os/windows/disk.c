#include "os/disk.h"

#include <errno.h>

#include "base/rect.h"
#include "os/windows/win32.h"

enum {
  MOST_WRITTEN = 16 << 20, // At once. A network drive may refuse much more.
  // A virus scanner, an indexer or an editor holds a file for a moment after each change.
  RENAME_PATIENCE_MS = 2000,
  RENAME_PAUSE_MS = 20,
};

Descriptor disk_open_stdout(void) {
  HANDLE copy = INVALID_HANDLE_VALUE, self = GetCurrentProcess();
  errno = EBADF;
  return DuplicateHandle(self, GetStdHandle(STD_OUTPUT_HANDLE), self, &copy, 0, FALSE,
                         DUPLICATE_SAME_ACCESS)
             ? (Descriptor)copy
             : NO_DESCRIPTOR;
}

Descriptor disk_open_stream(const char *path) {
  return (Descriptor)open_handle(path, GENERIC_WRITE, OPEN_EXISTING);
}

Descriptor disk_create(const char *path) {
  return (Descriptor)open_handle(path, GENERIC_WRITE, CREATE_NEW);
}

Descriptor disk_create_nameless(const char *folder) {
  (void)folder;
  errno = ENOSYS;
  return NO_DESCRIPTOR;
}

bool disk_give_name(Descriptor nameless, const char *path) {
  (void)nameless;
  (void)path;
  errno = ENOSYS;
  return false;
}

bool disk_write(Descriptor descriptor, const void *data, size_t size) {
  for (const char *next = data; size;) {
    DWORD written = 0;
    if (!WriteFile((HANDLE)descriptor, next, (DWORD)smaller((int64_t)size, MOST_WRITTEN), &written,
                   NULL))
      return keep_last_error();
    next += written;
    size -= written;
  }
  return true;
}

bool disk_seek(Descriptor descriptor, uint64_t offset) {
  const LARGE_INTEGER to = {.QuadPart = (LONGLONG)offset};
  return SetFilePointerEx((HANDLE)descriptor, to, NULL, FILE_BEGIN) || keep_last_error();
}

bool disk_close(Descriptor descriptor) {
  return CloseHandle((HANDLE)descriptor) || keep_last_error();
}

bool disk_is_writable(const char *path) {
  errno = EACCES;
  return !(GetFileAttributesW(wide_path(path).text) & FILE_ATTRIBUTE_READONLY);
}

// A new file takes its rights from its folder.
void disk_copy_mode(const char *from, Descriptor to) {
  (void)from;
  (void)to;
}

bool disk_make_folder(const char *path) {
  return CreateDirectoryW(wide_path(path).text, NULL) || keep_last_error() || errno == EEXIST;
}

// The second name of a file that is in use could not be removed again.
bool disk_link(const char *path, const char *second_name) {
  HANDLE removable = open_handle(path, DELETE, OPEN_EXISTING);
  if (removable == INVALID_HANDLE_VALUE)
    return false;
  CloseHandle(removable);
  return CreateHardLinkW(wide_path(second_name).text, wide_path(path).text, NULL) ||
         keep_last_error();
}

// A target that is open is reported as denied, which would not tell the user what to do.
bool disk_rename(const char *from, const char *to) {
  const WidePath source = wide_path(from), target = wide_path(to);
  for (int waited = 0; !MoveFileExW(source.text, target.text, MOVEFILE_REPLACE_EXISTING);
       waited += RENAME_PAUSE_MS) {
    if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION)
      return keep_last_error();
    if (waited >= RENAME_PATIENCE_MS) {
      errno = IN_USE;
      return false;
    }
    Sleep(RENAME_PAUSE_MS);
  }
  return true;
}

void disk_remove(const char *path) {
  DeleteFileW(wide_path(path).text);
}
