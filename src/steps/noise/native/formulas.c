// The kernels whose GLSL is also their C.
#include "device/cpu/glsl.h"

#include "noise/white.glsl"
