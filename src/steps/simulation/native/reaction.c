#include "device/cpu/glsl.h"

#include "simulation/reaction_mapped.glsl"
#include "simulation/reaction_step.glsl"
