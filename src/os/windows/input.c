#include "os/input.h"

#include <fcntl.h>
#include <io.h>

#include "os/path.h"
#include "os/windows/win32.h"

FILE *input_open(const char *path) {
  if (path_is_stdin(path))
    return stdin;
  HANDLE handle = open_handle(path, GENERIC_READ, OPEN_EXISTING);
  if (handle == INVALID_HANDLE_VALUE)
    return NULL;
  const int descriptor = _open_osfhandle((intptr_t)handle, _O_RDONLY);
  FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "rb");
  if (!file)
    descriptor < 0 ? CloseHandle(handle) : _close(descriptor);
  return file;
}

bool input_map(FILE *file, Content *content) {
  HANDLE handle = (HANDLE)_get_osfhandle(_fileno(file));
  LARGE_INTEGER size;
  if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileSizeEx(handle, &size))
    return false;
  HANDLE mapping = CreateFileMappingW(handle, NULL, PAGE_READONLY, 0, 0, NULL);
  if (!mapping)
    return false;
  *content = (Content){MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0), (size_t)size.QuadPart};
  CloseHandle(mapping);
  return content->data != NULL;
}

void input_unmap(Content content) {
  UnmapViewOfFile(content.data);
}
