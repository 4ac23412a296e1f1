// A rectangle with round corners.
#include "draw/lib/shape.glsl"

KERNEL(rounded_box, Shape, 1) {
  ShapePoint at = shape_point(p, x, y);
  precise float right = (magnitude(at.x) - 1.0f) * p.half_width + p.radius, down = (magnitude(at.y) - 1.0f) * p.half_height + p.radius;
  precise float squared = right * right + down * down;
  precise float inside = p.radius - either(min(right, down) > 0.0f, square_root(squared), max(right, down));
  // The gauge is that of the shorter side, so that soft= makes an even bevel.
  float pixels = min(p.half_width, p.half_height), slope = max(p.per_half_width, p.per_half_height);
  precise float gauge = 1.0f - inside * slope;
  return shape_value(p, gauge, pixels, slope);
}
