// A star, or a polygon, which is a star whose notches lie on the lines between its points. The first
// point is at the top.
#include "lib/functions.glsl"
#include "draw/lib/shape.glsl"

KERNEL(star, Shape, 1) {
  ShapePoint at = shape_point(p, x, y);
  precise float nudged = angle_of(at.x, -at.y) * p.per_sector + 0.5f;
  precise float nearest = to_float(floor_to_int(nudged)) * p.sector;
  float sine = shifted_sine(nearest, 0), cosine = shifted_sine(nearest, 1);
  precise float aside = at.x * cosine + at.y * sine;
  float flank = negated_if(aside < 0.0f, p.flank);
  precise float gradient_x = sine + flank * cosine;
  precise float gradient_y = flank * sine - cosine;
  precise float gauge = at.x * gradient_x + at.y * gradient_y;
  return sloped_value(p, gauge, gradient_x, gradient_y);
}
