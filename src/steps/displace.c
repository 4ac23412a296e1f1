// --displace
#include "steps/steps.h"

#include "cpu/glsl.h"

#include "displace.glsl"

typedef struct {
  double pixels;
  const char *by;
} Options;

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  static const Operation operation = {FORMULA_OPERATION(displace, Displace), .kind = NODE_LOCAL,
                                      .cost = 3};
  const Options *options = step_options;
  Image by;
  if (!plan_take_image(plan, options->by, &by, error))
    return false;
  const Displace params = {(float)options->pixels};
  const int reach = (int)ceil(fabs(options->pixels)) + 1;
  for (int i = 0; i < image->channels; i++) {
    const Node node = {
        &operation, &params, .input_count = 3,
        .inputs = {{image->nodes[i], reach, reach}, {colour_node(by, 0)}, {colour_node(by, 1)}}};
    image->nodes[i] = graph_add(&plan->graph, node);
  }
  return true;
}

const Step step_displace = {
    .name = "displace",
    .role = STEP_FILTER,
    .summary = "Push pixels around by a named image",
    .details = "Each pixel is read (2v - 1) x PIXELS away, with bilinear interpolation, where v is "
               "the named image clamped to 0..1: red rightward and green downward. A grey image "
               "moves pixels along the diagonal.",
    .example = "--noise --as x --noise --as y --pack x,y,0 --as flow --noise cellular --displace "
               "40 by=flow -o swirl.png",
    .main = {"pixels", &param_real, offsetof(Options, pixels), -4096, 4096, .placeholder = "PIXELS",
             .help = "How far the value 1 reads"},
    .keys = (const Param[]){{"by", &param_name, offsetof(Options, by), .placeholder = "NAME",
                             .help = "The image of offsets", .required = true},
                            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
