// --normal-map
#include "steps/steps.h"

#include "cpu/glsl.h"

#include "normal_map.glsl"

typedef struct {
  double height;
  int y_down;
} Options;

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  (void)error;
  static const Operation operation = {FORMULA_OPERATION(normal_map, NormalMap), .kind = NODE_LOCAL,
                                      .cost = 1};
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  const Node *heights = luma_node(graph, *image);
  // A normal leans away from rising ground, and rows count downwards.
  const float scale = (float)(options->height * (double)graph->picture.size.width / 2);
  *image = (Image){.channels = 3};
  for (int i = 0; i < 3; i++) {
    const NormalMap params = {
        .right = -scale, .down = options->y_down ? -scale : scale, .component = i};
    image->nodes[i] = graph_add(
        graph, (Node){&operation, &params, .input_count = 1, .inputs = {{heights, 1, 1}}});
  }
  return true;
}

const Step step_normal_map = {
    .name = "normal-map",
    .role = STEP_FILTER,
    .summary = "The tangent-space normals of a height field",
    .details = "RGB is n / 2 + 0.5, with red rightward, by central differences. Heights are in "
               "picture widths, so the look is the same at any size.",
    .example = "--normal-map 0.1 y=down -o normal.png",
    .main = {"height", &param_widths, offsetof(Options, height), -1000, 1000, .fallback = "0.05",
             .placeholder = "HEIGHT", .help = "How high the value 1 stands, in picture widths"},
    .keys = (const Param[]){{"y", &param_choice, offsetof(Options, y_down), CHOICES("up", "down"),
                             .fallback = "up",
                             .help = "Where green points: up for OpenGL, Unity, Godot and Blender; "
                                     "down for DirectX and Unreal"},
                            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
