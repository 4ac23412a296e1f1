#include "os/gpu.h"

#include <stdio.h>
#include <string.h>

#include "base/rect.h"
#include "base/scan.h"

// Ranks discrete GPUs above integrated ones. Intel's integrated GPUs are on PCI bus 0, and those of
// a system on a chip have no address. AMD's are told apart by their small video memory.
static int64_t rank(const Gpu *gpu) {
  if (gpu->vendor == VENDOR_NVIDIA)
    return INT64_MAX;
  if (!gpu->address[0] || strstr(gpu->address, ":00:"))
    return 0;
  return gpu->memory ? gpu->memory : INT64_MAX - 1;
}

// Whether `prime` is the GPU's address (pci-0000_03_00_0) or its ids (1002:73bf or 1002:73bf!).
static bool is_named(const Gpu *gpu, const char *prime) {
  if (!gpu->address[0])
    return false;
  char tag[40], ids[20];
  snprintf(tag, sizeof tag, "pci-%s", gpu->address);
  for (char *mark; (mark = strpbrk(tag, ":."));)
    *mark = '_';
  snprintf(ids, sizeof ids, "%04x:%04x", (unsigned)gpu->vendor, (unsigned)gpu->model);
  return strncasecmp(prime, tag, strlen(tag)) == 0 || strncasecmp(prime, ids, strlen(ids)) == 0;
}

// Number 0 is the default GPU, and the others count from 1. Too high a number means the last GPU.
static int find_numbered(const Gpu *gpus, int count, int64_t number) {
  int first = count - 1;
  while (first > 0 && !gpus[first].is_default)
    first--;
  const int other = (int)smaller(number, count - 1) - 1;
  return other < 0 ? first : other + (other >= first);
}

int gpu_choose(const Gpu *gpus, int count, const char *prime) {
  int best = 0;
  for (int i = 0; i < count; i++) {
    if (prime && is_named(&gpus[i], prime))
      return i;
    if (rank(&gpus[i]) > rank(&gpus[best]))
      best = i;
  }
  int64_t number = 0;
  if (prime && read_integer(&prime, 0, INT32_MAX, &number) && (!*prime || *prime == '!'))
    return find_numbered(gpus, count, number);
  return best;
}
