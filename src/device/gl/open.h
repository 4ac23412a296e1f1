// The only part of this folder that the engine sees.
#pragma once

#include "device/device.h"

// Opens OpenGL as a device, whose buffers are Textures and whose context is a Gl. Returns a zeroed
// device on failure.
Device gl_open_device(GpuRequest request, Error *error);
