#include "os/memory.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/rect.h"
#include "os/posix/system_file.h"

enum { HUGE_PAGE = 2 << 20 };

// With 4 kB pages, the page faults of a large image cost more than computing its pixels.
void memory_prefer_huge_pages(void *data, size_t bytes) {
  const size_t before_first = -(uintptr_t)data % HUGE_PAGE;
  if (bytes < before_first + HUGE_PAGE)
    return;
#ifdef MADV_HUGEPAGE
  madvise((char *)data + before_first, bytes - before_first, MADV_HUGEPAGE);
#endif
}

bool memory_reserve(PixelMemory *memory, size_t bytes, Error *error) {
  if (bytes <= memory->capacity)
    return true;
  memory_free(memory);
  const bool huge = bytes >= HUGE_PAGE;
  void *data = NULL;
  if (posix_memalign(&data, huge ? HUGE_PAGE : CACHE_LINE, bytes) != 0)
    return fail(error, "out of memory: cannot allocate %zu bytes", bytes);
  memory_prefer_huge_pages(data, bytes);
  *memory = (PixelMemory){data, bytes};
  return true;
}

void memory_free(PixelMemory *memory) {
  free(memory->data);
  *memory = (PixelMemory){0};
}

int64_t memory_allowed(const char *root) {
  return smaller((int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE),
                 control_group_memory(root));
}
