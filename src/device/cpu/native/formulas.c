// The kernels whose GLSL is also their C.
#include "device/cpu/glsl.h"

#include "engine/constant.glsl"
#include "engine/copy.glsl"
#include "engine/luma.glsl"
