// The CPU as a device. Its buffers are Blocks, and its context is a Store.
#pragma once

#include "device/cpu/store.h"
#include "device/device.h"

extern const DeviceFunctions cpu_functions;
