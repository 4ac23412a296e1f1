// The kernels of the light map.
#include "cpu/glsl.h"

#include "maps/light_bounce.glsl"
#include "maps/light_direct.glsl"
#include "maps/light_gather.glsl"
#include "maps/light_march.glsl"
#include "maps/light_reflect.glsl"
#include "maps/light_sky.glsl"
#include "maps/light_sun.glsl"
