// --normal-map
#include "steps/material/from_height.h"
#include "steps/steps.h"
#include "steps/terrain/heights.h"

#include "device/cpu/glsl.h"

#include "material/normal_map.glsl"
#include "material/normal_map_within.glsl"

typedef struct {
  double height;
  int y_down;
} Options;

static Border find_border(const Picture *picture, const Node *heights, int axis) {
  enum { NEVER = -(1 << 30), ENDLESS = 1 << 30 };
  const int side = (int)(axis == 0 ? picture->size.width : picture->size.height);
  const bool ends = node_ends(heights, axis);
  return (Border){0, picture->seamless ? side : ENDLESS, ends ? 0 : NEVER, ends ? side - 1 : NEVER};
}

static void place_borders(const Node *node, const Placement *at, void *params) {
  const Picture *picture = node->data;
  NormalMapWithin *within = params;
  within->across.start = kernel_place(at->rect.x, picture->seamless, picture->size.width);
  within->along.start = kernel_place(at->rect.y, picture->seamless, picture->size.height);
}

static bool join_components(Joint *joint, const Node *next) {
  static const Kernel joined[] = {{KERNEL_OF(normal_map_xy), .kind = NODE_LOCAL},
                                  {KERNEL_OF(normal_map_xyz), .kind = NODE_LOCAL}};
  const NormalMap *first = joint->params, *other = next->params;
  const int count = joint->node.kernel->outputs;
  if (first->component != 0 || other->component != count || first->right != other->right ||
      first->down != other->down || next->inputs[0].node != joint->node.inputs[0].node)
    return false;
  joint->node.kernel = &joined[count - 1];
  return true;
}

static const Node *normal_node(Graph *graph, const Node *heights, NormalMap params) {
  static const Kernel plain = {KERNEL_OF(normal_map), .kind = NODE_LOCAL, .cost = 1,
                               .makes_new_values = true, .join = join_components};
  static const Kernel bordered = {
      KERNEL_OF(normal_map_within), .kind = NODE_LOCAL,    .cost = 1.3,
      .makes_new_values = true,     .handles_edges = true, .place = place_borders};
  const Picture *picture = &graph->picture;
  const Input input = {heights, .reach_x = 1, .reach_y = 1};
  if (!node_ends_anywhere(heights))
    return graph_add(graph, (Node){&plain, &params, .input_count = 1, .inputs = {input}});
  const NormalMapWithin within = {find_border(picture, heights, 0),
                                  find_border(picture, heights, 1), params.right, params.down,
                                  params.component};
  return graph_add(
      graph, (Node){&bordered, &within, .data = picture, .input_count = 1, .inputs = {input}});
}

Image normals_of_height(Graph *graph, const Node *heights, double relief, bool green_down) {
  // A normal leans away from rising ground, and rows count downwards.
  const float scale = (float)(relief * (double)graph->picture.size.width / 2);
  Image image = {.channels = 3, .meaning = {USAGE_NORMAL, green_down}};
  for (int i = 0; i < 3; i++)
    image.nodes[i] =
        normal_node(graph, heights, (NormalMap){-scale, green_down ? -scale : scale, i});
  return image;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  (void)error;
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  *image = normals_of_height(graph, luma_node(graph, *image), options->height, options->y_down);
  return true;
}

const Step step_normal_map = {
    .name = "normal-map",
    .role = STEP_FILTER,
    .summary = "The tangent-space normals of a height field",
    .details = "RGB is n / 2 + 0.5, with red rightward, by central differences. Heights are in "
               "picture widths, so the look is the same at any size.",
    .example = "--normal-map 0.1 y=down -o normal.png",
    .main = {HEIGHT_KEY(offsetof(Options, height))},
    .keys = (const Param[]){{"y", &param_choice, offsetof(Options, y_down), CHOICES("up", "down"),
                             .fallback = "up",
                             .help = "Where green points: up for OpenGL, Unity, Godot and Blender; "
                                     "down for DirectX and Unreal"},
                            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
