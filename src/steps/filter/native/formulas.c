// The kernels whose GLSL is also their C.
#include "device/cpu/glsl.h"

#include "filter/affine.glsl"
#include "filter/displace.glsl"
#include "filter/enlarge.glsl"
#include "filter/halve.glsl"
#include "filter/map_turn.glsl"
#include "filter/pick.glsl"
#include "filter/sharpen.glsl"
#include "filter/unweigh.glsl"
#include "filter/weigh.glsl"
