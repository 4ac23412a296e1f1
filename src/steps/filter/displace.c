// --displace
#include "steps/filter/average.h"
#include "steps/filter/edges.h"
#include "steps/steps.h"

#include "device/cpu/glsl.h"

#include "filter/displace.glsl"

enum { FARTHEST = 4096 };

typedef struct {
  Length distance;
  const char *by;
  int weighting;
} Options;

typedef struct {
  double pixels;
  Image by;
} Displacement;

static const Node *displace_channel(Graph *graph, const Node *input, const Filter *filter) {
  static const Kernel kernel = {KERNEL_OF(displace), .kind = NODE_LOCAL, .cost = 3};
  const Displacement *how = filter->context;
  const int reach = (int)ceil(fabs(how->pixels)) + 1;
  const Displace params = {(float)how->pixels, filter->interpolation == INTERPOLATION_NEAREST};
  Node node = {&kernel, &params, .input_count = 1, .inputs = {{input, reach, reach}}};
  add_steering_input(&node, colour_node(how->by, 0));
  add_steering_input(&node, colour_node(how->by, 1));
  return add_filter_node(graph, node);
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Displacement how;
  if (!plan_pixels(plan, options->distance, FARTHEST, &how.pixels, error) ||
      !plan_take_image(plan, options->by, &how.by, error))
    return false;
  move_image(&plan->graph, image, (Filter){displace_channel, &how, options->weighting});
  return true;
}

const Step step_displace = {
    .name = "displace",
    .role = STEP_FILTER,
    .summary = "Push pixels around by a named image",
    .details = "Each pixel is read (2v - 1) x PIXELS away, with bilinear interpolation, where v is "
               "the named image clamped to 0..1: red rightward and green downward. A grey image "
               "moves pixels along the diagonal. A material's maps move together.",
    .example = "--noise --as x --noise --as y --pack x,y,0 --as flow --noise cellular --displace "
               "40 by=flow -o swirl.png",
    .main = {"pixels", &param_length, offsetof(Options, distance), -FARTHEST, FARTHEST,
             .placeholder = "PIXELS", .help = "How far the value 1 reads"},
    .keys = (const Param[]){{"by", &param_name, offsetof(Options, by), .placeholder = "NAME",
                             .help = "The image of offsets", .required = true},
                            WEIGHTING_KEY(offsetof(Options, weighting)),
                            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
