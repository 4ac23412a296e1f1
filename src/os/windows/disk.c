#include "os/disk.h"

#include <errno.h>

#include "base/rect.h"
#include "os/windows/win32.h"

enum {
  MAX_WRITE_BYTES = 16 << 20, // A network drive may refuse a much larger write.
  // A virus scanner, an indexer or an editor may briefly hold a file open after each change.
  RENAME_TIMEOUT_MS = 2000,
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

Descriptor disk_open_to_append(const char *path) {
  return (Descriptor)open_handle(path, FILE_APPEND_DATA, OPEN_ALWAYS);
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
    if (!WriteFile((HANDLE)descriptor, next, (DWORD)smaller((int64_t)size, MAX_WRITE_BYTES),
                   &written, NULL))
      return fail_with_last_error();
    next += written;
    size -= written;
  }
  return true;
}

bool disk_seek(Descriptor descriptor, uint64_t offset) {
  const LARGE_INTEGER to = {.QuadPart = (LONGLONG)offset};
  return SetFilePointerEx((HANDLE)descriptor, to, NULL, FILE_BEGIN) || fail_with_last_error();
}

bool disk_close(Descriptor descriptor) {
  return CloseHandle((HANDLE)descriptor) || fail_with_last_error();
}

bool disk_is_writable(const char *path) {
  errno = EACCES;
  return !(GetFileAttributesW(wide_path(path).text) & FILE_ATTRIBUTE_READONLY);
}

// On Windows, a new file inherits its permissions from its folder.
void disk_copy_mode(const char *from, Descriptor to) {
  (void)from;
  (void)to;
}

bool disk_make_folder(const char *path) {
  return CreateDirectoryW(wide_path(path).text, NULL) || fail_with_last_error() || errno == EEXIST;
}

// Fails if another program has the file open, because the new link could then not be removed.
bool disk_link(const char *path, const char *second_name) {
  HANDLE removable = open_handle(path, DELETE, OPEN_EXISTING);
  if (removable == INVALID_HANDLE_VALUE)
    return false;
  CloseHandle(removable);
  return CreateHardLinkW(wide_path(second_name).text, wide_path(path).text, NULL) ||
         fail_with_last_error();
}

// Retries while the target is in use. Windows reports that as "access denied", which is misleading.
bool disk_rename(const char *from, const char *to) {
  const WidePath source = wide_path(from), target = wide_path(to);
  for (int waited = 0; !MoveFileExW(source.text, target.text, MOVEFILE_REPLACE_EXISTING);
       waited += RENAME_PAUSE_MS) {
    if (GetLastError() != ERROR_ACCESS_DENIED && GetLastError() != ERROR_SHARING_VIOLATION)
      return fail_with_last_error();
    if (waited >= RENAME_TIMEOUT_MS) {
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
