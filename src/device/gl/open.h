// Lists and opens OpenGL devices. The engine includes no other header of this folder.
#pragma once

#include "device/device.h"

int gl_device_count(void);
int gl_software_device(void); // Returns ANY_DEVICE if there is none.

// Opens OpenGL as a device, whose buffers are Textures and whose context is a Gl. Returns a zeroed
// device on failure.
Device gl_open_device(GpuRequest request, Error *error);

// The device of a context that is open already.
struct Gl;
Device gl_device_of(struct Gl *gl);
