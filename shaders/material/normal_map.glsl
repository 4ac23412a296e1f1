// A height field's normals, by central differences.
#include "material/lib/normal.glsl"

STRUCT(NormalMap) {
  float right, down; // These scale a height difference across two pixels to the normal's x and y.
  int component;
};

KERNEL(normal_map, NormalMap, 1) {
  return normal_colour(scaled_slope(source(0, x - 1, y), source(0, x + 1, y), p.right),
                       scaled_slope(source(0, x, y - 1), source(0, x, y + 1), p.down), p.component);
}
