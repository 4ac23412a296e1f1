// --normal-map
#include "steps/steps.h"

#include "cpu/glsl.h"

#include "normal_map.glsl"

typedef struct {
  double height;
  int y_down;
} Options;

static bool plan(Graph *graph, const void *step_options, Image *image, Error *error) {
  (void)error;
  static const Kernel kernel = {FORMULA_KERNEL(normal_map, NormalMap)};
  const Options *options = step_options;
  const int heights = luma_plane(graph, *image);
  // A normal leans away from rising ground, and rows count downwards.
  const float scale = (float)(options->height * (double)graph->picture.size.width / 2);
  image->channels = 3;
  for (int i = 0; i < 3; i++) {
    const NormalMap params = {
        .right = -scale, .down = options->y_down ? -scale : scale, .component = i};
    image->planes[i] = graph_add(graph, (Pass){.kernel = &kernel,
                                               .params = graph_keep(graph, &params, sizeof params),
                                               .input_count = 1,
                                               .inputs = {{heights, 1, 1}}});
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
    .main = {"height", &param_real, offsetof(Options, height), -1000, 1000, .fallback = "0.05",
             .placeholder = "HEIGHT", .help = "How high the value 1 stands, in picture widths"},
    .keys = (const Param[]){{"y", &param_choice, offsetof(Options, y_down), CHOICES("up", "down"),
                             .fallback = "up",
                             .help = "Where green points: up for OpenGL, Unity, Godot and Blender; "
                                     "down for DirectX and Unreal"},
                            {0}},
    .options_size = sizeof(Options),
    .plan = plan,
};
