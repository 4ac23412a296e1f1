#include "steps/terrain/heights.h"

#include "steps/tone/formula/formula.h"

#include "device/cpu/glsl.h"

#include "terrain/rescale.glsl"

#define LARGEST_VALUE 1e30
#define LIKELY_RELIEF 2 // A larger range, both in values and in picture widths, is suspect.

typedef struct {
  double height;
  const char *others;
} Check;

const Node *heights_upright(Graph *graph, Image image, double height) {
  const Node *luma = luma_node(graph, image);
  return height < 0 ? FORMULA_NODE(graph, "-a", {luma}) : luma;
}

static bool examine(const Node *node, const Summary *summaries, Line *warning, Error *error) {
  const Check *check = node->params;
  const double count = size_area(node->size) * (double)node->reads.count;
  for (int i = 0; i < node->input_count; i++) {
    const Summary *range = &summaries[i];
    if (summary_is_finite(range, count) && fmaxf(-range->min, range->max) <= LARGEST_VALUE)
      continue;
    const char *input = i == 0 ? "the height field" : check->others;
    if (range->count < count)
      error_set(error, STATUS_FAILED,
                "%s has holes, which are NaN or a file's mark for no data, in %.0f of its pixels; "
                "put --fill before this",
                input, count - range->count);
    else
      error_set(error, STATUS_FAILED,
                "%s has infinity, or a value past 1e30; replace such values first, as --math "
                "'abs(v) < 1e30 ? v : 0' does",
                input);
    return node_blame(node, error);
  }
  const double range = (double)summaries[0].max - summaries[0].min;
  if (fmin(range, range * check->height) > LIKELY_RELIEF)
    line_add(warning,
             "%s: the heights span %g, which is %g times the picture's width; make height= 1 over "
             "that width in the map's own unit, or --normalize first",
             node->step->label, range, range * check->height);
  return true;
}

const Node *heights_measure(Graph *graph, const Node *node, double height, const char *others) {
  static const Kernel kernel = {.name = "range",
                                .kind = NODE_REDUCE,
                                .params_size = sizeof(Check),
                                .moments = true,
                                .examine = examine};
  Image inputs = {node->input_count};
  for (int i = 0; i < node->input_count; i++)
    inputs.nodes[i] = node->inputs[i].node;
  const Check check = {height, others};
  return add_reduction(graph, (Node){&kernel, &check}, inputs);
}

double heights_above(const Workspace *space, float base) {
  const double range = (double)space->measured[0].max - base;
  return range > 1e-20 ? range : 0;
}

Map heights_load(Workspace *space, int64_t slice, float base) {
  static const Kernel kernel = {KERNEL_OF(rescale), .kind = NODE_PASS, .cost = 0.5};
  const double range = heights_above(space, base);
  const Rescale params = {base, range > 0 ? (float)(1 / range) : 0};
  Map heights = map_load(space, 0, slice);
  map_run(space, (MapPass){&kernel, &params, {heights}, {&heights}});
  return heights;
}
