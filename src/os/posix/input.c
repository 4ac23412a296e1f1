#include "os/input.h"

#include <sys/mman.h>
#include <sys/stat.h>

#include "os/path.h"

FILE *input_open(const char *path) {
  return path_is_stdin(path) ? stdin : fopen(path, "rbe");
}

bool input_map(FILE *file, Content *content) {
  struct stat status;
  if (fstat(fileno(file), &status) != 0 || !S_ISREG(status.st_mode))
    return false;
  const void *mapped = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
  if (mapped == MAP_FAILED)
    return false;
  *content = (Content){mapped, (size_t)status.st_size};
  return true;
}

void input_unmap(Content content) {
  munmap((void *)content.data, content.size);
}
