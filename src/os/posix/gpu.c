#include "os/gpu.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/rect.h"
#include "os/path.h"
#include "os/posix/system_file.h"

Gpu gpu_describe(const char *root, const char *node) {
  char folder[LONGEST_PATH], device[LONGEST_PATH];
  snprintf(folder, sizeof folder, "%s/sys/class/drm/%s/device", root, path_name(node));
  Gpu gpu = {.vendor = (int)larger(system_file_number(folder, "vendor"), 0),
             .model = (int)larger(system_file_number(folder, "device"), 0),
             .is_default = system_file_number(folder, "boot_vga") == 1,
             .memory = larger(system_file_number(folder, "mem_info_vram_total"), 0)};
  if (gpu.vendor && realpath(folder, device))
    snprintf(gpu.address, sizeof gpu.address, "%.31s", path_name(device));
  return gpu;
}
