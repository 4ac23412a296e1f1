// The value of a sun= key: AZIMUTH,ELEVATION or none.
#pragma once

#include "plan/param.h"

typedef struct {
  bool given; // False only for a key that has no default.
  bool shines;
  double azimuth, elevation; // Degrees clockwise from the picture's top, and above the horizon.
} Sun;

extern const ParamType param_sun;
