#include "os/processor.h"

#include "os/windows/win32.h"

// A laptop's driver gives a program that exports these its discrete GPU.
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;

int processor_count(void) {
  DWORD_PTR allowed = 0, all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  return allowed ? __builtin_popcountll(allowed)
                 : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

bool processor_may_have_gpu(void) {
  return true;
}
