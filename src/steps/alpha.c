#include "steps/alpha.h"

#include "steps/image.h"

#include "cpu/glsl.h"

#include "unweigh.glsl"
#include "weigh.glsl"

// Too small to tell beside any real alpha. Where all is transparent, colours are then averaged
// plainly, and a GPU that samples the texture finds no black there.
#define LEAST_WEIGHT 0x1p-60f

static const Node *weigh_node(Graph *graph, const Node *colour, const Node *alpha, float least) {
  static const Operation operation = {FORMULA_OPERATION(weigh, Weigh), .kind = NODE_POINTWISE,
                                      .cost = 0.1};
  return graph_add(graph, (Node){&operation, &(Weigh){least}, .input_count = 2,
                                 .inputs = {{colour}, {alpha}},
                                 .bound = fmax(colour->bound, 1) * fmax(alpha->bound, 1)});
}

static const Node *unweigh_node(Graph *graph, const Node *colour, const Node *weight) {
  static const Operation operation = {FORMULA_OPERATION(unweigh, Unweigh), .kind = NODE_POINTWISE,
                                      .cost = 1};
  return graph_add(
      graph, (Node){&operation, &(Unweigh){0}, .input_count = 2, .inputs = {{colour}, {weight}}});
}

void premultiply(Graph *graph, Image *image) {
  for (int i = 0; image->channels == 4 && i < 3; i++)
    image->nodes[i] = weigh_node(graph, image->nodes[i], image->nodes[3], 0);
}

void unpremultiply(Graph *graph, Image *image) {
  for (int i = 0; image->channels == 4 && i < 3; i++)
    image->nodes[i] = unweigh_node(graph, image->nodes[i], image->nodes[3]);
}

static void filter_weighted(Graph *graph, Image *image, Filter filter) {
  const Node *alpha = image->nodes[3];
  const Node *weights = filter.apply(
      graph, weigh_node(graph, constant_node(graph, 1), alpha, LEAST_WEIGHT), filter.context);
  for (int i = 0; i < 3; i++) {
    const Node *weighed = weigh_node(graph, image->nodes[i], alpha, LEAST_WEIGHT);
    image->nodes[i] = unweigh_node(graph, filter.apply(graph, weighed, filter.context), weights);
  }
}

void filter_image(Graph *graph, Image *image, Filter filter, bool weighted) {
  weighted &= image->channels == 4;
  if (weighted)
    filter_weighted(graph, image, filter);
  for (int i = weighted ? 3 : 0; i < image->channels; i++)
    image->nodes[i] = filter.apply(graph, image->nodes[i], filter.context);
}
