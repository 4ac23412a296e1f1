#include "os/memory.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/rect.h"
#include "os/posix/system_file.h"

enum { HUGE_PAGE = 2 << 20 };

bool memory_reserve(PixelMemory *memory, size_t bytes, Error *error) {
  if (bytes <= memory->capacity)
    return true;
  memory_free(memory);
  const bool huge = bytes >= HUGE_PAGE;
  void *data = NULL;
  if (posix_memalign(&data, huge ? HUGE_PAGE : CACHE_LINE, bytes) != 0)
    return fail(error, "out of memory: cannot allocate %zu bytes", bytes);
#ifdef MADV_HUGEPAGE
  // With 4 kB pages, the page faults of a large image cost more than computing its pixels.
  if (huge)
    madvise(data, bytes, MADV_HUGEPAGE);
#endif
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
