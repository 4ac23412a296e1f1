// Runs src/os/windows/processor.c on a pretended machine, which has groups of 64 and 32 processors.
#define WINBASEAPI // The functions below replace those of kernel32.dll.
#include <assert.h>

#include "os/windows/processor.c" // NOLINT(bugprone-suspicious-include)

static const DWORD group_sizes[] = {64, 32};
static DWORD_PTR process_mask = ~(DWORD_PTR)0;
static DWORD threads_in_group[2];

WORD WINAPI GetActiveProcessorGroupCount(void) {
  return 2;
}

DWORD WINAPI GetActiveProcessorCount(WORD group) {
  return group == ALL_PROCESSOR_GROUPS ? 96 : group_sizes[group];
}

BOOL WINAPI GetProcessAffinityMask(HANDLE process, DWORD_PTR *allowed, DWORD_PTR *all) {
  (void)process;
  *allowed = process_mask;
  *all = ~(DWORD_PTR)0;
  return TRUE;
}

BOOL WINAPI SetThreadGroupAffinity(HANDLE thread, const GROUP_AFFINITY *to, GROUP_AFFINITY *old) {
  (void)thread, (void)old;
  assert(to->Mask == (to->Group == 0 ? UINT64_MAX : UINT32_MAX));
  threads_in_group[to->Group]++;
  return TRUE;
}

int main(void) {
  assert(processor_count() == 96);
  for (int i = 0; i < 2 * 96; i++)
    assign_processor_group(NULL);
  assert(threads_in_group[0] == 2 * 64 && threads_in_group[1] == 2 * 32);

  process_mask = 0x15;
  assert(processor_count() == 3);
  assign_processor_group(NULL);
  assert(threads_in_group[0] == 2 * 64);
  return 0;
}
