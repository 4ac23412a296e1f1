// Fills a map with one value.
#include "lib/map.glsl"

STRUCT(Uniform) {
  float value;
};

KERNEL(uniform_map, Uniform, 1) {
  return p.value;
}
