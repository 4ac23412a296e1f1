// Reductions of source 0. Each merges what it finds into the Summary at `target`.
#pragma once

#include "base/summary.h"
#include "device/cpu/work.h"

CPU_DECLARE(reduce_range);
CPU_DECLARE(reduce_moments);
