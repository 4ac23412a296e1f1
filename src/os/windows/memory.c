#include "os/memory.h"

#include <malloc.h>

#include "os/windows/win32.h"

bool memory_reserve(PixelMemory *memory, size_t bytes, Error *error) {
  if (bytes <= memory->capacity)
    return true;
  memory_free(memory);
  void *data = _aligned_malloc(bytes, CACHE_LINE);
  if (!data)
    return fail(error, "out of memory: cannot allocate %zu bytes", bytes);
  *memory = (PixelMemory){data, bytes};
  return true;
}

// Large pages need a privilege that users do not have.
void memory_prefer_huge_pages(void *data, size_t bytes) {
  (void)data;
  (void)bytes;
}

void memory_free(PixelMemory *memory) {
  _aligned_free(memory->data);
  *memory = (PixelMemory){0};
}

// A job object's limit is ignored here: exceeding it only makes an allocation fail.
int64_t memory_allowed(const char *root) {
  (void)root;
  MEMORYSTATUSEX status = {.dwLength = sizeof status};
  // Wine caches the answer without a lock, and can give zeros to a second thread.
  static SRWLOCK lock = SRWLOCK_INIT;
  AcquireSRWLockExclusive(&lock);
  GlobalMemoryStatusEx(&status);
  ReleaseSRWLockExclusive(&lock);
  return (int64_t)status.ullTotalPhys;
}
