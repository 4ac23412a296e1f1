#include "cpu/work.h"

void cpu_run(CpuKernel *kernel, const Work *work) {
  const uint64_t mode = float_mode_flush_denormals();
  vector_clear_upper_lanes();
  kernel(work);
  float_mode_restore(mode);
}
