// A height field's normals, by central differences.
#include "material/lib/normal.glsl"

STRUCT(NormalMap) {
  float right, down; // These scale a height difference across two pixels to the normal's x and y.
  int component;
};

FORMULA vec4 normal_vector(float x, float y, float z) {
  vec4 vector;
  vector.x = x;
  vector.y = y;
  vector.z = z;
  vector.w = 0.0f;
  return vector;
}

#define COMPONENT(index) normal_colour(scaled_slope(source(0, x - 1, y), source(0, x + 1, y), p.right), scaled_slope(source(0, x, y - 1), source(0, x, y + 1), p.down), index)

KERNEL(normal_map, NormalMap, 1) {
  return COMPONENT(p.component);
}

// These two replace joined nodes, whose components start at 0.
KERNEL(normal_map_xy, NormalMap, 2) {
  return normal_vector(COMPONENT(0), COMPONENT(1), 0.0f);
}

KERNEL(normal_map_xyz, NormalMap, 3) {
  return normal_vector(COMPONENT(0), COMPONENT(1), COMPONENT(2));
}
