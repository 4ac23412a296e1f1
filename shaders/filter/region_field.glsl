// Unpacks one axis of a region's box.
#include "filter/lib/labels.glsl"
#include "lib/math.glsl"

#define REGION_PLACE 0 // Of the pixel within the box.
#define REGION_CENTRE 1
#define REGION_SIZE 2

#ifdef __STDC__ // A fused shader may include other kernels that have these.
#define SPECIALIZED_MEMBER field
#define SPECIALIZED_VALUES(inputs) 3
#endif

STRUCT(RegionField) {
  int field;
  int axis, pixels;
  float per_pixels;
};

FORMULA float region_field(RegionField p, float own_axis, float both_axes, float coordinate) {
  int own = to_int(own_axis), shared_bits = to_int(both_axes);
  float first = to_float(own & 65535), count = to_float(((own >> 16) << 8 | ((shared_bits >> (8 * p.axis)) & 255)) + 1);
  float pixels = to_float(p.pixels);
  precise float scaled = clamped(coordinate, 0.0f, 1.0f) * pixels;
  precise float ahead = (to_float(to_int(scaled)) + 0.5f) - first;
  precise float place = (ahead + either(ahead < 0.0f, pixels, 0.0f)) * reciprocal(count);
  precise float middle = first + 0.5f * count;
  precise float centre = (middle - either(middle >= pixels, pixels, 0.0f)) * p.per_pixels;
  precise float size = count * p.per_pixels;
  return either(shared_bits >= IN_REGION, either(p.field == REGION_PLACE, min(place, 1.0f), either(p.field == REGION_CENTRE, centre, size)), 0.0f);
}

POINTWISE(region_field, RegionField, 3)
