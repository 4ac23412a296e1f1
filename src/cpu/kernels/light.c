// The kernels of the light map, apart from those of march.c.
#include "cpu/glsl.h"

#include "maps/light_bounce.glsl"
#include "maps/light_direct.glsl"
#include "maps/light_reflect.glsl"
#include "maps/light_sky.glsl"
#include "maps/light_sun.glsl"
