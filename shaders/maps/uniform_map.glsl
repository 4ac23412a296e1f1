// A map of one value.
#include "maps/lib/kernel.glsl"

STRUCT(Uniform) {
  float value;
};

MAP_KERNEL(uniform_map, Uniform, 1) {
  return one(p.value);
}
