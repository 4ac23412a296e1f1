// An ellipse or a rectangle.
#include "draw/lib/shape.glsl"

KERNEL(circle_or_box, Shape, 1) {
  ShapePoint at = shape_point(p, x, y);
  float right = max(magnitude(at.x), 1e-9f), down = max(magnitude(at.y), 1e-9f);
  precise float squared = right * right + down * down;
  float per_radius = inverse_root(squared);
  precise float radius = squared * per_radius;
  precise float outward_x = right * per_radius;
  precise float outward_y = down * per_radius;
  float circle = sloped_value(p, radius, outward_x, outward_y);

  float between_sides = shape_value(p, right, p.half_width, p.per_half_width);
  float between_ends = shape_value(p, down, p.half_height, p.per_half_height);
  precise float covered = between_sides * between_ends;
  return either(p.is_box != 0, either(p.soft > 0.0f, min(between_sides, between_ends), covered), circle);
}
