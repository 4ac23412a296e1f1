// The tuned version of reaction_mapped.
// Variants: OUTPUTS=2
#define MAPPED
#include "simulation/reaction.comp"
