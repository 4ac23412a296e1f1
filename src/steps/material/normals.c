#include "steps/material/normals.h"

#include "steps/tone/formula/formula.h"

#include "device/cpu/glsl.h"

#include "material/renormalize.glsl"

static bool holds_normals(const Image *image) {
  return image->meaning.usage == USAGE_NORMAL;
}

// Multiplying green by this sign gives a y that points down, as row numbers do.
static Term green_sign(const Image *image) {
  return (Term){.number = image->meaning.green_down ? 1 : -1};
}

static bool is_number(Term term, double number) {
  return !term.node && term.number == number;
}

void turn_normals(Graph *graph, Image *image, Turning turning) {
  if (!holds_normals(image) || (is_number(turning.cosine, 1) && is_number(turning.handedness, 1)))
    return;
  const Term right = FORMULA_TERM(graph, "a - 0.5", {image->nodes[0]});
  const Term green = FORMULA_TERM(graph, "(a - 0.5) * b", {image->nodes[1]}, turning.handedness);
  const Term sine = FORMULA_TERM(graph, "a * b", turning.sine, green_sign(image));
  image->nodes[0] =
      FORMULA_NODE(graph, "0.5 + (c * a - d * b)", right, green, turning.cosine, sine);
  image->nodes[1] =
      FORMULA_NODE(graph, "0.5 + (d * a + c * b)", right, green, turning.cosine, sine);
}

void point_green(Graph *graph, Image *image, bool down) {
  if (!holds_normals(image) || image->meaning.green_down == down)
    return;
  image->nodes[1] = FORMULA_NODE(graph, "1 - a", {image->nodes[1]});
  image->meaning.green_down = down;
}

static void normalize_vectors(Graph *graph, Image *image, bool repairs) {
  static const Kernel kernel = {KERNEL_OF(renormalize), .kind = NODE_POINTWISE, .cost = 0.8};
  if (!holds_normals(image))
    return;
  Node node = {&kernel, .bound = 1};
  for (int i = 0; i < 3; i++)
    add_input(&node, image->nodes[i]);
  for (Renormalize params = {0, repairs}; params.component < 3; params.component++) {
    node.params = &params;
    image->nodes[params.component] = graph_add(graph, node);
  }
}

void repair_normals(Graph *graph, Image *image) {
  normalize_vectors(graph, image, true);
}

void renormalize_normals(Graph *graph, Image *image) {
  normalize_vectors(graph, image, false);
}

void normals_to_slopes(Graph *graph, Image *image) {
  if (!holds_normals(image))
    return;
  repair_normals(graph, image);
  const Term up = FORMULA_TERM(graph, "max(a - 0.5, 0.005)", {image->nodes[2]});
  image->nodes[0] = FORMULA_NODE(graph, "(a - 0.5) / b", {image->nodes[0]}, up);
  image->nodes[1] =
      FORMULA_NODE(graph, "(a - 0.5) * c / b", {image->nodes[1]}, up, green_sign(image));
  image->nodes[2] = constant_node(graph, 0);
}

void slopes_to_normals(Graph *graph, Image *image) {
  if (!holds_normals(image))
    return;
  const Term across = {image->nodes[0]}, down = {image->nodes[1]};
  const Term half_up = FORMULA_TERM(graph, "0.5 / sqrt(1 + a * a + b * b)", across, down);
  image->nodes[0] = FORMULA_NODE(graph, "0.5 + a * b", across, half_up);
  image->nodes[1] = FORMULA_NODE(graph, "0.5 + a * b * c", down, half_up, green_sign(image));
  image->nodes[2] = FORMULA_NODE(graph, "0.5 + a", half_up);
}
