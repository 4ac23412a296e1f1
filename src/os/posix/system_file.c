#include "os/posix/system_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/rect.h"
#include "base/text.h"
#include "os/path.h"

// The line is empty if the file cannot be read.
static Line first_line(const char *folder, const char *name) {
  char path[LONGEST_PATH];
  Line line = {0};
  FILE *file =
      snprintf(path, sizeof path, "%s/%s", folder, name) < LONGEST_PATH ? fopen(path, "re") : NULL;
  if (file && !fgets(line.text, sizeof line.text, file))
    line.text[0] = 0;
  if (file)
    fclose(file);
  return line;
}

int64_t system_file_number(const char *folder, const char *name) {
  const Line line = first_line(folder, name);
  char *end = NULL;
  const int64_t number = strtoll(line.text, &end, 0);
  return end > line.text ? number : -1;
}

// These two read the limit in one control group's folder. A result below 1 means no limit.
static int64_t memory_limit(const char *folder, bool is_version_2) {
  return system_file_number(folder, is_version_2 ? "memory.max" : "memory.limit_in_bytes");
}

static int64_t processor_limit(const char *folder, bool is_version_2) {
  if (!is_version_2)
    return divide_up(system_file_number(folder, "cpu.cfs_quota_us"),
                     system_file_number(folder, "cpu.cfs_period_us"));
  const Line line = first_line(folder, "cpu.max"); // "QUOTA PERIOD", or "max PERIOD".
  char *period = NULL;
  const int64_t quota = strtoll(line.text, &period, 10);
  return divide_up(quota, strtoll(period, NULL, 10));
}

// /proc/self/cgroup has the line "0::GROUP" for version 2, and lines such as "4:cpu,cpuacct:GROUP"
// for version 1. A container may see only the top of GROUP's path, so every ancestor is tried.
static int64_t tightest_limit(const char *root, const char *controller,
                              int64_t (*read_limit)(const char *folder, bool is_version_2)) {
  int64_t tightest = INT64_MAX;
  char line[LONGEST_PATH], folder[2 * LONGEST_PATH];
  snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
  FILE *file = fopen(line, "re");
  while (file && fgets(line, sizeof line, file)) {
    char *group = line + strcspn(line, "/");
    const bool is_version_2 = strncmp(line, "0::", 3) == 0;
    bool applies = is_version_2;
    for (const char *word = line; word < group; word += strcspn(word, ":,") + 1)
      applies |= strcspn(word, ":,") == strlen(controller) &&
                 !strncmp(word, controller, strlen(controller));
    for (char *end = group + strcspn(group, "\n"); applies && end; end = strrchr(group, '/')) {
      *end = 0;
      snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, is_version_2 ? "" : controller,
               group);
      const int64_t limit = read_limit(folder, is_version_2);
      if (limit > 0)
        tightest = smaller(tightest, limit);
    }
  }
  if (file)
    fclose(file);
  return tightest;
}

int64_t control_group_memory(const char *root) {
  return tightest_limit(root, "memory", memory_limit);
}

int64_t control_group_processors(const char *root) {
  return tightest_limit(root, "cpu", processor_limit);
}
