// Octaves of lattice noise, summed so that the result cannot leave 0..1.
#pragma once

#include "plan/step.h"

enum {
  NOISE_PERLIN,
  NOISE_VALUE,
  NOISE_SIMPLEX,
  NOISE_CELLULAR,
  NOISE_WHITE,
  NOISE_BILINEAR,
  NOISE_BLUE
};
enum { SHAPE_FBM, SHAPE_RIDGED, SHAPE_BILLOW };

#define OWN_LAYER UINT32_MAX // For the noise that a simulation starts from.

typedef struct {
  int type, shape;
  Fractal fractal;
  double warp;
  int64_t layer;
  int distance, feature; // For cellular noise, in the order of shaders/noise/lib/sites.glsl.
  double jitter;
  int on_sphere; // 0 or 1.
  bool flat;     // The same in every slice.
} NoiseOptions;

// Returns a notice if the frequency was rounded so that the picture tiles, or else an empty line.
Line describe_rounding(const Picture *picture, const NoiseOptions *options);

// Returns a grey image, which for cellular noise has fields. No octave may have more than MAX_CELLS
// across.
Image add_noise(Plan *plan, const NoiseOptions *options);
