// --erode
#include "steps/steps.h"
#include "steps/terrain/erosion.h"
#include "steps/terrain/heights.h"
#include "steps/tone/formula/formula.h"

typedef struct {
  Erosion erosion;
  const char *hardness;
  int64_t layer;
} Options;

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  Image hardness = grey_image(constant_node(graph, 0));
  if (!check_map_size(&graph->picture, error) ||
      (options->hardness && !plan_take_image(plan, options->hardness, &hardness, error)))
    return false;
  if (options->erosion.height < 0)
    return refuse(error,
                  "height= cannot be negative; to erode the ground turned over, --invert it");
  Random random = plan_random(plan, options->layer);
  Erosion erosion = options->erosion;
  erosion.strength = erosion.strength < 1e-9 ? 0 : erosion.strength;
  erosion.key = random_bits(&random);
  *image = luma_image(graph, *image);
  const Image results = add_erosion(
      graph, image->nodes[0],
      FORMULA_NODE(graph, "1 - clamp(a, 0, 1)", {luma_node(graph, hardness)}), &erosion);
  image->nodes[0] = results.nodes[ERODED_HEIGHT];
  add_field(graph, image, "flow", grey_image(results.nodes[ERODED_FLOW]));
  add_field(graph, image, "sediment", grey_image(results.nodes[ERODED_SEDIMENT]));
  add_field(graph, image, "wear", grey_image(results.nodes[ERODED_WEAR]));
  return true;
}

#define AT(field) offsetof(Options, field)

const Step step_erode = {
    .name = "erode",
    .role = STEP_FILTER,
    .summary = "Wear rivers and slopes into a height field",
    .details =
        "Water cuts branching valleys, steep rock falls, and sediment fills the hollows, until "
        "all the land drains. Land that does not tile drains over its edges too. The fields "
        ".flow, .sediment and .wear are from 0 to 1, and .flow is a logarithm.",
    .example = "--size 512 --noise fractal=ridged --normalize --erode sea=0.3 -o land.png depth=16",
    .main = {"strength", &param_real, AT(erosion.strength), 0, 100, .fallback = "1",
             .placeholder = "STRENGTH", .help = "How deep the water cuts; 0 changes nothing"},
    .keys =
        (const Param[]){
            {"sea", &param_real, AT(erosion.sea), -1e30, 1e30, .fallback = "-1e30",
             .placeholder = "LEVEL",
             .help = "Water leaves at or below this value, and at the lowest point"},
            {"talus", &param_real, AT(erosion.talus), 0, 90, .fallback = "40",
             .placeholder = "DEGREES", .help = "Steeper slopes crumble towards this angle"},
            {HEIGHT_KEY(AT(erosion.height))},
            {"hardness", &param_name, AT(hardness), .placeholder = "NAME",
             .help = "An image that is 0 where the ground wears freely, and 1 where it does not"},
            LAYER_KEY(AT(layer)),
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
