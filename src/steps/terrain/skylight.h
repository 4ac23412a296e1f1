// The sky's part of the light map.
#pragma once

#include "steps/terrain/scene.h"

enum { SKY_RAYS = 24 };

// Returns the sum, over the rays, of each pixel's open_share above its horizon.
Map skylight_sum(const Scene *scene);
