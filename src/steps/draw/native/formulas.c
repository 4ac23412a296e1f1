// The kernels whose GLSL is also their C.
#include "device/cpu/glsl.h"

#include "draw/bricks.glsl"
#include "draw/circle_or_box.glsl"
#include "draw/herringbone.glsl"
#include "draw/hexagons.glsl"
#include "draw/stamp_cover.glsl"
#include "draw/star.glsl"
