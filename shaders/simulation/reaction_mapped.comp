// The tuned twin of reaction_mapped.glsl.
#define MAPPED
#include "simulation/reaction_step.comp"
