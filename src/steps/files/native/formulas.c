// The kernels whose GLSL is also their C.
#include "device/cpu/glsl.h"

#include "files/crop.glsl"
#include "files/merge_slices.glsl"
