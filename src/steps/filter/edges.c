#include "steps/filter/edges.h"

#include "device/cpu/glsl.h"

#include "filter/lib/reframe.glsl"

// Maps a pixel of the result to the source pixel that it copies.
static int64_t source_pixel(Framing frame, int64_t at) {
  return divide_down(at, frame.period) * frame.source_period +
         within_frame(frame, (int)modulo(at, frame.period));
}

static Rect reframe_footprint(const Node *node, Rect rect) {
  const Reframe *params = node->params;
  const int64_t left = source_pixel(params->across, rect.x),
                top = source_pixel(params->down, rect.y);
  return (Rect){left, top, source_pixel(params->across, rect.x + rect.width - 1) + 1 - left,
                source_pixel(params->down, rect.y + rect.height - 1) + 1 - top};
}

static void place_reframe(const Node *node, const Placement *at, void *params) {
  Reframe *reframe = params;
  reframe->across.start = (int)modulo(at->rect.x, node->size.width);
  reframe->down.start = (int)modulo(at->rect.y, node->size.height);
}

// A negative margin removes pixels. Each axis with a margin gets `edges` as its lineage.
static const Node *reframe_node(Graph *graph, const Node *input, Size margin, Edges edges) {
  static const Kernel kernel = {KERNEL_OF(reframe), .kind = NODE_LOCAL, .cost = 0.2,
                                .place = place_reframe, .footprint = reframe_footprint};
  if (margin.width == 0 && margin.height == 0)
    return input;
  const Size from = input->size,
             to = {from.width + 2 * margin.width, from.height + 2 * margin.height};
  const Reframe params = {{0, (int)to.width, (int)from.width, (int)-margin.width},
                          {0, (int)to.height, (int)from.height, (int)-margin.height}};
  return graph_add(graph,
                   (Node){&kernel, &params, .input_count = 1, .inputs = {{input}}, .size = to,
                          .lineage = {{margin.width ? edges : EDGES_INHERITED,
                                       margin.height ? edges : EDGES_INHERITED}}});
}

// With --no-seamless no margin is needed, because reads past an input's edge are clamped anyway.
Size needed_margin(const Graph *graph, const Node *input, Size reach) {
  const bool repeats = graph->picture.seamless;
  return (Size){repeats && node_ends(input, 0) ? reach.width : 0,
                repeats && node_ends(input, 1) ? reach.height : 0};
}

const Node *add_margin(Graph *graph, const Node *input, Size margin) {
  return reframe_node(graph, input, margin, EDGES_CONTINUE);
}

const Node *remove_margin(Graph *graph, const Node *filtered, Size margin) {
  return reframe_node(graph, filtered, (Size){-margin.width, -margin.height}, EDGES_END);
}

const Node *add_filter_node(Graph *graph, Node node) {
  const Input last = node.inputs[node.input_count - 1];
  const Size margin = needed_margin(graph, last.node, (Size){last.reach_x, last.reach_y});
  for (int i = 0; i < node.input_count; i++)
    node.inputs[i].node = add_margin(graph, node.inputs[i].node, margin);
  return remove_margin(graph, graph_add(graph, node), margin);
}
