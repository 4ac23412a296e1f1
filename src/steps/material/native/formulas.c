// The kernels whose GLSL is also their C.
#include "device/cpu/glsl.h"

#include "material/horizon.glsl"
#include "material/normal_map.glsl"
#include "material/normal_map_within.glsl"
#include "material/renormalize.glsl"
