// Chooses among several GPUs, using what Linux reports in /sys.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Fields that are unknown are zero.
typedef struct {
  char address[32]; // On the PCI bus, as in 0000:03:00.0.
  int vendor, model;
  bool is_default; // It is the boot display device.
  int64_t memory;  // Video memory, in bytes; 0 if the driver does not report it.
} Gpu;

enum { VENDOR_NVIDIA = 0x10DE };

// `node` is the GPU's file in /dev/dri. `root` is a prefix for /sys, which is empty except in
// tests.
Gpu gpu_describe(const char *root, const char *node);

// Returns the index of the GPU that `prime` names, in the syntax of Mesa's DRI_PRIME. If `prime` is
// NULL or names none, a discrete GPU is preferred. `count` must be at least 1.
int gpu_choose(const Gpu *gpus, int count, const char *prime);
