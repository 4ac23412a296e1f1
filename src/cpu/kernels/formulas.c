// The kernels whose GLSL is also their C.
#include "cpu/glsl.h"

#include "levels.glsl"
#include "white.glsl"
