#include "os/processor.h"

#include <glob.h>
#include <sched.h>
#include <unistd.h>

#include "base/rect.h"
#include "os/posix/system_file.h"

int processor_count(void) {
  int64_t count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    count = CPU_COUNT(&allowed);
#endif
  return (int)clamp(count, 1, control_group_processors(""));
}

bool processor_may_have_gpu(void) {
#ifdef __linux__
  const char *const devices[] = {"/dev/nvidiactl", "/dev/dri/renderD*", "/dev/dxg"};
  for (int i = 0; i < COUNT(devices); i++) {
    glob_t found;
    const bool exists = glob(devices[i], GLOB_NOSORT, NULL, &found) == 0;
    globfree(&found);
    if (exists)
      return true;
  }
  return false;
#else
  return true;
#endif
}
