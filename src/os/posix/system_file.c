#include "os/posix/system_file.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/path.h"

int64_t system_file_number(const char *folder, const char *name) {
  char path[LONGEST_PATH], text[32] = "", *end = NULL;
  snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE *file = fopen(path, "re");
  if (!file)
    return -1;
  const bool has_text = fgets(text, sizeof text, file) != NULL;
  fclose(file);
  const int64_t number = strtoll(text, &end, 0);
  return has_text && end > text ? number : -1;
}
