// Code that all shapes share. Each shape has a *gauge*: a function that is 0 at its centre, 1 on its outline,
// and linear along any ray from the centre.
#ifndef SHAPE_GLSL
#define SHAPE_GLSL

#include "draw/lib/edge.glsl"

STRUCT(Shape) {
  int first_x, first_y;     // The pixel numbers of the rectangle's first column and row.
  int period_x, period_y;   // Pixel numbers wrap at these. A rectangle spans under two periods.
  float offset_x, offset_y; // Added to a pixel number, these give its offset from the centre.
  float cosine, sine;
  float half_width, half_height, per_half_width, per_half_height;
  float soft, per_soft;
  int is_box;
  float sector, per_sector; // For a polygon or star: the angle from one point to the next.
  float radius;             // For a box: of its corners.
  float flank;              // For a polygon or star: the gauge's slope to either side of a point.
};

// A position relative to the shape's centre, along the shape's own axes, in units of its half size.
STRUCT(ShapePoint) {
  float x, y;
};

FORMULA float from_centre(int number, int period, float offset) {
  number = number >= period ? number - period : number;
  precise float pixels = to_float(number >= period ? number - period : number) + offset;
  return pixels;
}

FORMULA ShapePoint shape_point(Shape shape, int x, int y) {
  float right = from_centre(shape.first_x + x, shape.period_x, shape.offset_x);
  float down = from_centre(shape.first_y + y, shape.period_y, shape.offset_y);
  precise float across = (shape.cosine * right + shape.sine * down) * shape.per_half_width;
  precise float along = (shape.cosine * down - shape.sine * right) * shape.per_half_height;
  ShapePoint point;
  point.x = across;
  point.y = along;
  return point;
}

// Returns the shape's value at a pixel. `slope` is the gauge's change per pixel, and `pixels` is 1 / slope.
// If the shape is thinner than a pixel, the part of the pixel beyond the opposite edge is subtracted.
FORMULA float shape_value(Shape shape, float gauge, float pixels, float slope) {
  precise float inside = (1.0f - gauge) * pixels;
  precise float width = shape.soft * pixels;
  precise float per_width = shape.per_soft * slope;
  precise float past_far_side = 0.5f - (1.0f + gauge) * pixels;
  precise float value = edge_value(inside, width, per_width) - max(past_far_side, 0.0f);
  return clamped(value, 0.0f, 1.0f);
}

// Calls shape_value, given the gauge's gradient in the units of a ShapePoint.
FORMULA float sloped_value(Shape shape, float gauge, float gradient_x, float gradient_y) {
  precise float across = gradient_x * shape.per_half_width;
  precise float down = gradient_y * shape.per_half_height;
  precise float squared = across * across + down * down;
  float pixels = inverse_root(max(squared, 1e-20f));
  precise float slope = max(squared, 1e-20f) * pixels;
  return shape_value(shape, gauge, pixels, slope);
}

#endif
