// --displace
#include "steps/filter/displace.h"

#include "steps/filter/edges.h"
#include "steps/steps.h"

#include "device/cpu/glsl.h"

#include "filter/lib/displace.glsl"
#include "filter/shift.glsl"

typedef struct {
  Length distance;
  const char *by;
  int weighting;
} Options;

typedef struct {
  double pixels;
  Image by;
} Displacement;

const Node *shift_node(Graph *graph, const Node *input, double right, double down) {
  static const Kernel kernel = {KERNEL_OF(shift), .kind = NODE_LOCAL, .cost = 0.3};
  // Rounding to 1/1024 of a pixel keeps the diagonals whole, and the shares below 1.
  const double x = floor(right * 1024 + 0.5) / 1024, y = floor(down * 1024 + 0.5) / 1024;
  const Translation params = {(int)floor(x), (int)floor(y), (float)(x - floor(x)),
                              (float)(y - floor(y)), x == floor(x) && y == floor(y)};
  return add_filter_node(graph,
                         (Node){&kernel, &params, .input_count = 1,
                                .inputs = {{input, (int)ceil(fabs(x)), (int)ceil(fabs(y))}}});
}

enum { ACROSS, DOWN, FIRST_CHANNEL }; // A node's inputs.

// Channels that move by the same offsets share the work of finding where to read.
static bool join_channels(Joint *joint, const Node *next) {
  Displace *params = joint->params;
  const Displace *other = next->params;
  const Input *inputs = joint->node.inputs;
  if (other->pixels != params->pixels || other->takes_nearest != params->takes_nearest ||
      next->inputs[ACROSS].node != inputs[ACROSS].node ||
      next->inputs[DOWN].node != inputs[DOWN].node)
    return false;
  joint->node.inputs[joint->node.input_count++] = next->inputs[FIRST_CHANNEL];
  joint->node.cost += next->cost / 2;
  params->channels++;
  return true;
}

const Node *displace_node(Graph *graph, const Node *input, double pixels, Image by,
                          Interpolation interpolation) {
  static const Kernel kernel = {KERNEL_OF(displace), .kind = NODE_LOCAL, .cost = 3,
                                .join = join_channels};
  const int reach = (int)ceil(fabs(pixels)) + 1;
  const Displace params = {(float)pixels, interpolation == INTERPOLATION_NEAREST, .channels = 1};
  return add_filter_node(graph, (Node){&kernel, &params, .input_count = FIRST_CHANNEL + 1,
                                       .inputs = {{colour_node(by, 0), .steers = true},
                                                  {colour_node(by, 1), .steers = true},
                                                  {input, reach, reach}}});
}

static const Node *displace_channel(Graph *graph, const Node *input, const Filter *filter) {
  const Displacement *how = filter->context;
  return displace_node(graph, input, how->pixels, how->by, filter->interpolation);
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Displacement how;
  if (!plan_pixels(plan, options->distance, FARTHEST_DISPLACEMENT, &how.pixels, error) ||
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
    .main = {"pixels", &param_length, offsetof(Options, distance), -FARTHEST_DISPLACEMENT,
             FARTHEST_DISPLACEMENT, .placeholder = "PIXELS", .help = "How far the value 1 reads"},
    .keys = (const Param[]){{"by", &param_name, offsetof(Options, by), .placeholder = "NAME",
                             .help = "The image of offsets", .required = true},
                            WEIGHTING_KEY(offsetof(Options, weighting)),
                            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
