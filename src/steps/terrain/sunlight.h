// The sun's part of the light map.
#pragma once

#include "steps/terrain/scene.h"

// Returns the share of the sun's disc that each pixel sees.
Map sunlight_share(const Scene *scene);
