// Which of several GPUs to take, from what Linux says of them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A zeroed one is a GPU of which nothing is known.
typedef struct {
  char address[32]; // On the PCI bus, as in 0000:03:00.0.
  int vendor, model;
  bool is_default; // The machine started with it.
  int64_t memory;  // Its own, in bytes; 0 if the driver does not say.
} Gpu;

enum { VENDOR_NVIDIA = 0x10DE };

// For EGL. `node` is its file in /dev/dri. `root` stands before /sys.
Gpu gpu_describe(const char *root, const char *node);

// The index of the one that `prime` names, which is read as Mesa reads DRI_PRIME and may be NULL;
// or else of the discrete one. There must be at least one.
int gpu_choose(const Gpu *gpus, int count, const char *prime);
