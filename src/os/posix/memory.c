#include "os/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/rect.h"
#include "os/path.h"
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
  // Faulting a large image in 4 kB at a time costs more than computing it.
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

// The least limit of a control group and of those above it.
static int64_t group_limit(const char *root, const char *mount, char *group, const char *name) {
  int64_t least = INT64_MAX;
  for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
    *end = 0;
    char folder[2 * LONGEST_PATH];
    snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s%s", root, mount, group);
    const int64_t limit = system_file_number(folder, name);
    if (limit > 0)
      least = smaller(least, limit);
  }
  return least;
}

int64_t memory_allowed(const char *root) {
  int64_t allowed = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  char line[LONGEST_PATH];
  snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
  FILE *groups = fopen(line, "re");
  if (!groups)
    return allowed;
  // Version 2 has the line "0::GROUP", and version 1 "N:memory:GROUP".
  while (fgets(line, sizeof line, groups))
    if (strncmp(line, "0::", 3) == 0)
      allowed = smaller(allowed, group_limit(root, "", line + 3, "memory.max"));
    else if (strstr(line, ":memory:"))
      allowed = smaller(allowed, group_limit(root, "/memory", strstr(line, ":memory:") + 8,
                                             "memory.limit_in_bytes"));
  fclose(groups);
  return allowed;
}
