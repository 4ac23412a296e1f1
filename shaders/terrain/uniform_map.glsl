// A map of one value.
#include "lib/map_kernel.glsl"

STRUCT(Uniform) {
  float value;
};

MAP_KERNEL(uniform_map, Uniform, 1) {
  return one(p.value);
}
