// The kernels whose GLSL is also their C.
#include "device/cpu/glsl.h"

#include "tone/blend.glsl"
#include "tone/coordinate.glsl"
#include "tone/invert.glsl"
#include "tone/levels.glsl"
#include "tone/power.glsl"
#include "tone/ramp.glsl"
#include "tone/threshold.glsl"
