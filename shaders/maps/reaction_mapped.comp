// The tuned twin of reaction_mapped.glsl.
#define MAPPED
#include "maps/reaction_step.comp"
