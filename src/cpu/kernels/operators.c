// The operators of --math. They stand apart from formulas.c so that the two compile side by side.
#include "cpu/glsl.h"

#include "operators.glsl"
