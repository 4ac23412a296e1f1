// --distance
#include "steps/filter/nearest.h"
#include "steps/filter/resample.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"

enum { SMOOTH_SAMPLES = 4 }; // With smooth=1, along each side of a pixel.

typedef struct {
  Length radius;
  bool is_signed, is_smooth;
} Options;

// The shape's outline lies halfway between the centres of an inside and an outside pixel, so a
// distance from the outline is 0.5 less.
static const Node *measure(Graph *graph, const Options *options, const Node *shape, double pixels) {
  const int far = (int)ceil(pixels) + 1;
  const Term outside = {distance_node(graph, shape, far, false)}, radius = {.number = pixels};
  if (options->is_signed)
    return FORMULA_NODE(graph, "clamp(0.5 + (a > 0 ? a - 0.5 : 0.5 - b) / (2 * c), 0, 1)", outside,
                        {distance_node(graph, shape, far, true)}, radius);
  return FORMULA_NODE(graph, options->is_smooth ? "clamp((a - 0.5) / b, 0, 1)" : "min(a / b, 1)",
                      outside, radius);
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  const Size size = graph->picture.size;
  const int scale = options->is_smooth ? SMOOTH_SAMPLES : 1;
  double radius = 0;
  if (!plan_pixels(plan, options->radius, FARTHEST_MARK, &radius, error))
    return false;
  if (radius * scale > FARTHEST_MARK || larger(size.width, size.height) * scale > MAX_SIDE)
    return refuse(error, "with smooth=1, the radius is at most %d pixels, and a side %d",
                  FARTHEST_MARK / scale, MAX_SIDE / scale);
  const Node *shape =
      resample_node(graph, shape_node(graph, *image),
                    (Size){size.width * scale, size.height * scale}, INTERPOLATION_LINEAR);
  *image = grey_image(resample_node(graph, measure(graph, options, shape, radius * scale), size,
                                    INTERPOLATION_LINEAR));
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
    .main = {"radius", &param_length, offsetof(Options, radius), 0.001, FARTHEST_MARK,
             .placeholder = "RADIUS", .help = "The distance that becomes 1, in pixels"},
    .keys = (const Param[]){{"signed", &param_flag, offsetof(Options, is_signed), .fallback = "0",
                             .help = "Give 0.5 at the border, falling to 0 at RADIUS inside it"},
                            {"smooth", &param_flag, offsetof(Options, is_smooth), .fallback = "0",
                             .help = "Measure from the antialiased outline, to a quarter of a "
                                     "pixel; it takes 16 times the work"},
                            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
