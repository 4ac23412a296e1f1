// --distance
#include "steps/filter/edges.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"

#include "device/cpu/glsl.h"

#include "filter/lib/distance.glsl"

enum {
  LARGEST_RADIUS = 30000, // Squared distances stay within an int.
  // Beyond this reach, the tuned shader could exceed llvmpipe's limit of 65,535 loop iterations.
  LONGEST_TUNED_REACH = 2400,
};

typedef struct {
  Length radius;
  bool is_signed;
} Options;

static void down_groups(const void *params, Rect rect, int groups[2]) {
  (void)params;
  groups[0] = (int)divide_up(rect.width, DISTANCE_THREADS);
  groups[1] = (int)divide_up(rect.height, COLUMN_RUN);
}

static void across_groups(const void *params, Rect rect, int groups[2]) {
  (void)params;
  groups[0] = (int)divide_up(rect.width, ROW_RUN);
  groups[1] = (int)divide_up(rect.height, DISTANCE_THREADS);
}

// Limits the search. In a picture that tiles, the nearest copy of any pixel is within half a
// period. In one that does not, every pixel is within a whole period.
static int reach_along(const Picture *picture, const Node *input, int axis, int far) {
  const int64_t side = axis == 0 ? picture->size.width : picture->size.height;
  return (int)(!picture->seamless ? far
                                  : smaller(far, node_ends(input, axis) ? side : side / 2 + 1));
}

// The result is in pixels, and at most `far`.
static const Node *distance_node(Graph *graph, const Node *input, int far, bool inverted) {
  static const Kernel down = {KERNEL_OF(distance_down), .kind = NODE_LOCAL, .cost = 1,
                              .makes_new_values = true,
                              .tuned = {"filter/distance_down.comp", down_groups}};
  static const Kernel across = {KERNEL_OF(distance_across), .kind = NODE_LOCAL, .cost = 5,
                                .tuned = {"filter/distance_across.comp", across_groups}};
  static const Kernel far_across = {KERNEL_OF(distance_across), .kind = NODE_LOCAL, .cost = 5};
  const Picture *picture = &graph->picture;
  Distance params = {reach_along(picture, input, 1, far), far, inverted};
  const Node *downs =
      add_filter_node(graph, (Node){&down, &params, .input_count = 1,
                                    .inputs = {{input, 0, params.reach}}, .bound = far});
  params.reach = reach_along(picture, input, 0, far);
  return add_filter_node(graph,
                         (Node){params.reach <= LONGEST_TUNED_REACH ? &across : &far_across,
                                &params, .input_count = 1, .inputs = {{downs, params.reach, 0}}});
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  Term radius = {0};
  if (!plan_pixels(plan, options->radius, LARGEST_RADIUS, &radius.number, error))
    return false;
  const int far = (int)ceil(radius.number) + 1;
  const bool is_cut_out = has_coverage(*image) && has_transparency(*image);
  const Node *input = is_cut_out ? image->nodes[3] : luma_node(graph, *image);
  const Term outside = {distance_node(graph, input, far, false)};
  // The shape's outline lies halfway between the centres of an inside and an outside pixel, so each
  // distance is reduced by 0.5.
  *image = grey_image(options->is_signed
                          ? FORMULA_NODE(graph,
                                         "clamp(0.5 + (a > 0 ? a - 0.5 : 0.5 - b) / (2 * c), 0, 1)",
                                         outside, {distance_node(graph, input, far, true)}, radius)
                          : FORMULA_NODE(graph, "min(a / b, 1)", outside, radius));
  return true;
}

const Step step_distance = {
    .name = "distance",
    .role = STEP_FILTER,
    .summary = "How far the nearest pixel of at least 0.5 is",
    .details = "The distance is exact and Euclidean, across the wrap too. It is divided by RADIUS, "
               "and is at most 1. A colour image with transparent parts has its alpha for a shape. "
               "For a bevel that rises inside a grey shape, put --invert before it.",
    .example = "--shape star --distance 10% signed=1 -o field.png",
    .main = {"radius", &param_length, offsetof(Options, radius), 0.001, LARGEST_RADIUS,
             .placeholder = "RADIUS", .help = "The distance that becomes 1, in pixels"},
    .keys = (const Param[]){{"signed", &param_flag, offsetof(Options, is_signed), .fallback = "0",
                             .help = "Give 0.5 at the border, falling to 0 at RADIUS inside it"},
                            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
