#include "cpu/glsl.h"

#include "maps/reaction_mapped.glsl"
#include "maps/reaction_step.glsl"
