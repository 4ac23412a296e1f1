// The linear light of sRGB samples that come straight from an 8-bit or 16-bit file. The CPU looks
// them up in the node's table, which this curve has filled.
#include "tone/lib/srgb.glsl"

STRUCT(LinearSamples) {
  float steps; // The largest sample as an integer.
};

KERNEL(linear_samples, LinearSamples, 1) {
  return srgb_curve(false, source(0, x, y));
}
