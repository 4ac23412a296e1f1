// Runs src/os/windows/processor.c on a pretended machine, which has groups of 64 and 32 processors.
#include <assert.h>

#include "os/windows/win32.h"

static DWORD_PTR process_mask = UINT64_MAX;
static DWORD threads_in_group[2];

#define GetActiveProcessorGroupCount() 2
#define GetActiveProcessorCount(group) count_processors(group)
#define GetProcessAffinityMask(process, allowed, all)                                              \
  (*(allowed) = process_mask, *(all) = UINT64_MAX)
#define SetThreadGroupAffinity move_thread

static DWORD count_processors(WORD group) {
  return group == ALL_PROCESSOR_GROUPS ? 96 : group == 0 ? 64 : 32;
}

static void move_thread(HANDLE thread, const GROUP_AFFINITY *to, GROUP_AFFINITY *old) {
  (void)thread, (void)old;
  assert(to->Mask == (to->Group == 0 ? UINT64_MAX : UINT32_MAX));
  threads_in_group[to->Group]++;
}

#include "os/windows/processor.c" // NOLINT(bugprone-suspicious-include)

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
