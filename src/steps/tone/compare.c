// --compare: reports how far the current image is from another.
#include "steps/material/normals.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"
#include "steps/tone/meaning.h"

// Equal values differ by 0 even if they are NaN or infinite.
static Term difference(Graph *graph, const Node *a, const Node *b) {
  const Term size = FORMULA_TERM(graph, "a == b || a != a && b != b ? 0 : abs(a - b)", {a}, {b});
  return FORMULA_TERM(graph, "a < b ? a : b", size, {.number = INFINITE_DIFFERENCE});
}

// In degrees. The chord between unit vectors gives small angles more precisely than their product.
static const Node *angle_between(Graph *graph, Image first, Image second) {
  Term chord[3];
  repair_normals(graph, &first);
  repair_normals(graph, &second);
  for (int i = 0; i < 3; i++)
    chord[i] = FORMULA_TERM(graph, "a - b", {first.nodes[i]}, {second.nodes[i]});
  return term_node(graph,
                   formula_term(graph, "114.591559 * asin(min(hypot(hypot(a, b), c), 1))", chord));
}

static bool add_nodes(Plan *plan, const void *options, Image *image, Error *error) {
  Graph *graph = &plan->graph;
  Image other;
  if (!plan_take_image(plan, *(const char *const *)options, &other, error))
    return false;
  convert_light(graph, &other, image->meaning.usage);
  const bool has_normals =
      image->meaning.usage == USAGE_NORMAL && other.meaning.usage == USAGE_NORMAL;
  if (has_normals)
    point_green(graph, &other, image->meaning.green_down);
  const int channels = has_transparency(*image) || has_transparency(other)
                           ? 4
                           : (int)larger(colour_channels(*image), colour_channels(other));
  Term squares = {.number = 0}, largest = {.number = 0};
  for (int i = 0; i < channels; i++) {
    const Term size = i < 3
                          ? difference(graph, colour_node(*image, i), colour_node(other, i))
                          : difference(graph, alpha_node(graph, *image), alpha_node(graph, other));
    squares = FORMULA_TERM(graph, "a + b * b / c", squares, size, {.number = channels});
    largest = FORMULA_TERM(graph, "max(a, b)", largest, size);
  }
  Image measures = {COMPARED_ANGLE + has_normals,
                    {[COMPARED_SQUARE] = term_node(graph, squares),
                     [COMPARED_ERROR] = term_node(graph, largest)}};
  if (has_normals)
    measures.nodes[COMPARED_ANGLE] = angle_between(graph, *image, other);
  add_report(graph, REPORT_COMPARISON, measures);
  return true;
}

const Step step_compare = {
    .name = "compare",
    .role = STEP_SINK,
    .summary = "Print how far the image is from another",
    .details =
        "psnr is in decibels, with 1 as the peak, and max_error is the largest difference. Both "
        "cover every channel, "
        "and alpha if either image has any. For two normal maps, angle and max_angle are the mean "
        "and the largest in degrees. "
        "The other image is first converted to this one's colour space, or direction of green.",
    .example = "--as sharp --blur 2 --compare sharp",
    .main = {"name", &param_name, .placeholder = "NAME", .help = "The other image"},
    .options_size = sizeof(const char *),
    .add_nodes = add_nodes,
};
