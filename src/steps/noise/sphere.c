#include "steps/noise/sphere.h"

#include <math.h>

#include "steps/tone/formula/coordinate.h"
#include "steps/tone/formula/formula.h"

// The frequency counts cells around the equator, and from pole to pole.
double sphere_diameter(Frequency frequency, int axis) {
  return (axis == 1 && frequency.y > 0 ? 2 * frequency.y : frequency.x) / M_PI;
}

const Node *sphere_field(Graph *graph, const NoiseOptions *options, int axis, const Node *warp) {
  const Picture *picture = &graph->picture;
  const Frequency frequency = options->fractal.frequency;
  const Term pi = {.number = M_PI};
  const Term x = {repeating_coordinate_node(graph, AXIS_X, 1)};
  const Term y = {repeating_coordinate_node(graph, AXIS_Y, picture->seamless ? 1 : 2)};
  const char *const circle = axis == 0 ? "cos(2 * b * a)" : "sin(2 * b * a)";
  Term field = axis == 1 ? FORMULA_TERM(graph, "0.5 + 0.5 * cos(b * a)", y, pi)
                         : FORMULA_TERM(graph, "0.5 + 0.5 * sin(b * a) * c", y, pi,
                                        FORMULA_TERM(graph, circle, x, pi));
  // From slice to slice the globe moves round a circle in the noise, so that a flipbook loops.
  if (picture->slices > 1 && axis != 1) {
    const Term z = {repeating_coordinate_node(graph, AXIS_Z, 1)};
    const double radius = frequency.z > 0 ? fmin(frequency.z / frequency.x / 2, 16) : 0.5;
    field = FORMULA_TERM(graph, "a + b * c", field, FORMULA_TERM(graph, circle, z, pi),
                         {.number = radius});
  }
  if (!warp)
    return field.node;
  // The limit keeps the kernels' offsets within 2^30 cells, so that they fit an int.
  const double reach = fmin(2 * options->warp / sphere_diameter(frequency, axis), 128);
  return FORMULA_NODE(graph, "a + (b - 0.5) * c", field, {warp}, {.number = reach});
}
