#include "os/processor.h"

#include <stdatomic.h>

#include "os/windows/win32.h"

// The processors that `start /affinity` or a job leaves to the process; 0 if there is no such
// limit.
static int restricted_count(void) {
  DWORD_PTR allowed = 0, all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  return allowed == all ? 0 : __builtin_popcountll(allowed);
}

int processor_count(void) {
  const int restricted = restricted_count();
  return restricted ? restricted : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

void assign_processor_group(HANDLE thread) {
  static atomic_uint threads_assigned;
  if (GetActiveProcessorGroupCount() == 1 || restricted_count())
    return;
  DWORD processor = threads_assigned++ % GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
  WORD group = 0;
  while (processor >= GetActiveProcessorCount(group))
    processor -= GetActiveProcessorCount(group++);
  const KAFFINITY whole_group = ~(KAFFINITY)0 >> (64 - GetActiveProcessorCount(group));
  SetThreadGroupAffinity(thread, &(GROUP_AFFINITY){.Mask = whole_group, .Group = group}, NULL);
}

bool processor_may_have_gpu(void) {
  return true;
}
