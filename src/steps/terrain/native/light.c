// The kernels of the light map, apart from those of march.c.
#include "device/cpu/glsl.h"

#include "terrain/light_bounce.glsl"
#include "terrain/light_direct.glsl"
#include "terrain/light_reflect.glsl"
#include "terrain/light_sky.glsl"
#include "terrain/light_sun.glsl"
