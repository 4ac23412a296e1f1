// The formulas of shapes, patterns and transforms. They stand apart from formulas.c so that the two
// compile side by side.
#include "cpu/glsl.h"

#include "affine.glsl"
#include "bricks.glsl"
#include "circle_or_box.glsl"
#include "herringbone.glsl"
#include "hexagons.glsl"
#include "map_turn.glsl"
#include "pick.glsl"
#include "stamp_cover.glsl"
#include "star.glsl"
