#include "steps/filter/nearest.h"

#include "steps/filter/edges.h"
#include "steps/filter/gather.h"

#include "device/cpu/glsl.h"

#include "filter/lib/distance.glsl"
#include "filter/nearest_place.glsl"

// Beyond this reach, the tuned shader could exceed llvmpipe's limit of 65,535 loop iterations.
enum { LONGEST_TUNED_REACH = 2400 };

// Limits the search. In a picture that tiles, the nearest copy of any pixel is within half a
// period. In one that ends, every pixel is within a whole period.
static int reach_along(const Picture *picture, const Node *input, int axis, int far) {
  const int64_t side = axis == 0 ? input->size.width : input->size.height;
  if (picture->seamless && !node_ends(input, axis))
    return (int)smaller(far, side / 2 + 1);
  return picture->seamless || node_is_whole(input) ? (int)smaller(far, side) : far;
}

static const Node *search_columns(Graph *graph, const Node *input, int far, bool inverted) {
  static const Kernel kernel = {
      KERNEL_OF(distance_down), .kind = NODE_LOCAL, .cost = 1, .makes_new_values = true,
      .tuned = {"filter/distance_down.comp", {DISTANCE_THREADS, COLUMN_RUN}}};
  const Distance params = {reach_along(&graph->picture, input, 1, far), far, inverted};
  return add_filter_node(graph, (Node){&kernel, &params, .input_count = 1,
                                       .inputs = {{input, 0, params.reach}}, .bound = far});
}

static const Node *search_rows(Graph *graph, const Kernel *kernel, const Node *downs,
                               Distance params) {
  return add_filter_node(
      graph, (Node){kernel, &params, .input_count = 1, .inputs = {{downs, params.reach, 0}}});
}

const Node *distance_node(Graph *graph, const Node *input, int far, bool inverted) {
  static const Kernel near_kernel = {
      KERNEL_OF(distance_across), .kind = NODE_LOCAL, .cost = 5,
      .tuned = {"filter/distance_across.comp", {ROW_RUN, DISTANCE_THREADS}}};
  static const Kernel far_kernel = {KERNEL_OF(distance_across), .kind = NODE_LOCAL, .cost = 5};
  const Distance params = {reach_along(&graph->picture, input, 0, far), far, inverted};
  return search_rows(graph, params.reach <= LONGEST_TUNED_REACH ? &near_kernel : &far_kernel,
                     search_columns(graph, input, far, inverted), params);
}

Image nearest_places(Graph *graph, const Node *marks) {
  static const Kernel across = {KERNEL_OF(nearest_across), .kind = NODE_LOCAL, .cost = 5};
  static const Kernel place = {KERNEL_OF(nearest_place), .kind = NODE_GATHER, .cost = 2,
                               .place = gather_place};
  const Picture *picture = &graph->picture;
  const int far = FARTHEST_MARK + 1;
  if (!picture->seamless)
    marks = gather_own(graph, marks);
  const Node *downs = search_columns(graph, marks, far, false);
  const Node *offsets =
      search_rows(graph, &across, downs, (Distance){reach_along(picture, marks, 0, far), far});
  NearestPlace params = {.width = (int)picture->size.width,
                         .height = (int)picture->size.height,
                         .wraps_down = wrapping_axes(picture, marks) >> 1};
  const Node node = {&place, &params, .input_count = 3, .inputs = {{marks}, {downs}, {offsets}}};
  const Node *columns = graph_add(graph, node);
  params.axis = 1;
  return place_image(graph, columns, graph_add(graph, node));
}
