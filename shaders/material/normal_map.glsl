// A height field's normals, by central differences.
#include "material/lib/normal.glsl"

STRUCT(NormalMap) {
  float right, down; // From a difference across two pixels to the normal's lean.
  int component;
};

KERNEL(normal_map, NormalMap, 1) {
  return normal_colour(lean(source(0, x - 1, y), source(0, x + 1, y), p.right),
                       lean(source(0, x, y - 1), source(0, x, y + 1), p.down), p.component);
}
