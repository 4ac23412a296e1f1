#include "steps/tone/formula/coordinate.h"

#include "device/cpu/glsl.h"

#include "tone/coordinate.glsl"

static void place_coordinate(const Node *node, const Placement *at, void *params) {
  (void)node;
  enum { LOW = 1 << (WIDE_LOW_BITS - 1) };
  Coordinate *coordinate = params;
  const int64_t first = coordinate->step_x   ? at->rect.x
                        : coordinate->step_y ? at->rect.y
                                             : at->slice;
  coordinate->first_low = (int)modulo(first, coordinate->period ? coordinate->period : LOW);
  coordinate->first_high = coordinate->period ? 0 : (int)((first - coordinate->first_low) / LOW);
}

const Node *repeating_coordinate_node(Graph *graph, PictureAxis axis, int pictures) {
  static const Kernel kernel = {KERNEL_OF(coordinate), .kind = NODE_LOCAL, .cost = 0.4,
                                .place = place_coordinate};
  const Picture *picture = &graph->picture;
  const int64_t sides[] = {picture->size.width, picture->size.height, picture->slices};
  const int period = (int)sides[axis] * pictures;
  // The unit is rounded to the sum of two floats. More precision would change released pixels.
  const double exact = 1 / (double)sides[axis];
  const double unit = (double)(float)exact + (float)(exact - (float)exact);
  const Coordinate params = {.step_x = axis == AXIS_X,
                             .step_y = axis == AXIS_Y,
                             .period = period,
                             .per_period = period ? (float)((1 - 0x1p-21) / period) : 0,
                             .half_unit_upper = upper_word(unit / 2),
                             .half_unit_lower = lower_word(unit / 2)};
  const Edges edges = picture->seamless ? EDGES_EITHER : EDGES_CONTINUE;
  return graph_add(graph,
                   (Node){&kernel, &params, .bound = pictures ? pictures : 4 * (double)MAX_ORIGIN,
                          .lineage = {{edges, edges}}});
}

const Node *coordinate_node(Graph *graph, PictureAxis axis) {
  return repeating_coordinate_node(graph, axis, graph->picture.seamless ? 1 : 0);
}
