#include "steps/filter/alpha.h"

#include "device/cpu/glsl.h"

#include "filter/unweigh.glsl"
#include "filter/weigh.glsl"

// The weight of a fully transparent pixel. It is negligible beside any real alpha, but lets a
// transparent region keep its mean colour, so that texture filtering finds no black fringes.
#define LEAST_WEIGHT 0x1p-60f

static const Kernel unweighing = {KERNEL_OF(unweigh), .kind = NODE_POINTWISE, .cost = 1};

static const Node *multiply_by_alpha(Graph *graph, const Node *colour, const Node *alpha,
                                     float least) {
  static const Kernel kernel = {KERNEL_OF(weigh), .kind = NODE_POINTWISE, .cost = 0.1};
  return graph_add(graph,
                   (Node){&kernel, &(Weigh){least}, .input_count = 2, .inputs = {{colour}, {alpha}},
                          .bound = fmax(colour->bound, 1) * fmax(alpha->bound, 1)});
}

const Node *weigh_node(Graph *graph, const Node *value, const Node *alpha) {
  return multiply_by_alpha(graph, value, alpha, LEAST_WEIGHT);
}

const Node *unweigh_node(Graph *graph, const Node *sum, const Node *total, float hole_below) {
  return graph_add(graph,
                   (Node){&unweighing, &(Unweigh){hole_below}, .input_count = 2,
                          .inputs = {{sum}, {total}}, .bound = hole_below > 0 ? INFINITY : 0});
}

void premultiply(Graph *graph, Image *image) {
  for (int i = 0; image->channels == 4 && i < 3; i++)
    image->nodes[i] = multiply_by_alpha(graph, image->nodes[i], image->nodes[3], 0);
}

void unpremultiply(Graph *graph, Image *image) {
  for (int i = 0; image->channels == 4 && i < 3; i++)
    image->nodes[i] = unweigh_node(graph, image->nodes[i], image->nodes[3], 0);
}

void restore_premultiplied(Graph *graph, Image *image) {
  for (int i = 0; has_transparency(*image) && i < 3; i++) {
    const Node *colour = image->nodes[i], *alpha = image->nodes[3];
    const bool was_divided = colour->kernel == &unweighing && colour->inputs[1].node == alpha;
    image->nodes[i] = was_divided && has_coverage(*image)
                          ? colour->inputs[0].node
                          : multiply_by_alpha(graph, colour, alpha, 0);
  }
}
