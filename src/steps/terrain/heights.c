#include "steps/terrain/heights.h"

#include "steps/math/formula.h"

#include "cpu/glsl.h"

#include "maps/rescale.glsl"

#define LARGEST_VALUE 1e30

const Node *heights_upright(Graph *graph, Image image, double height) {
  const Node *luma = luma_node(graph, image);
  return height < 0 ? FORMULA_NODE(graph, "-a", {luma}) : luma;
}

bool heights_check_size(const Picture *picture, Error *error) {
  if (size_area(picture->size) <= 0x1p28 &&
      larger(picture->size.width, picture->size.height) <= 65536)
    return true;
  return refuse(error, "it needs the whole picture at once, and that may have at most 2^28 pixels, "
                       "such as 16384x16384, and 65536 on a side");
}

static bool examine(const Node *node, const Summary *summaries, Line *warning, Error *error) {
  (void)warning;
  const double count = size_area(node->size) * (double)node->reads.count;
  for (int i = 0; i < node->input_count; i++) {
    const Summary *range = &summaries[i];
    if (summary_is_finite(range, count) && fmaxf(-range->min, range->max) <= LARGEST_VALUE)
      continue;
    error_set(error, STATUS_FAILED,
              "%s has %s; replace such values first, as --math 'abs(v) < 1e30 ? v : 0' does",
              i == 0 ? "the height field" : (const char *)node->data,
              range->count < count ? "NaN" : "infinity, or a value past 1e30");
    return node_blame(node, error);
  }
  return true;
}

const Node *heights_measure(Graph *graph, const Node *node, const char *others) {
  static const Operation check = {
      .name = "range", .kind = NODE_REDUCE, .moments = true, .examine = examine};
  Image inputs = {node->input_count};
  for (int i = 0; i < node->input_count; i++)
    inputs.nodes[i] = node->inputs[i].node;
  return add_reduction(graph, (Node){&check, .data = others}, inputs);
}

double heights_above(const MapRunner *runner, float base) {
  const double range = (double)runner->measured[0].max - base;
  return range > 1e-20 ? range : 0;
}

Map heights_load(MapRunner *runner, int64_t slice, float base) {
  static const MapKernel kernel = {MAP_FORMULA(rescale, Rescale), .cost = 0.5};
  const double range = heights_above(runner, base);
  const Rescale params = {base, range > 0 ? (float)(1 / range) : 0};
  Map heights = map_load(runner, 0, slice);
  map_run(runner, (MapPass){&kernel, &params, {heights}, {&heights}});
  return heights;
}
