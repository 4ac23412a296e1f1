// --preview
#include "gl/workspace.h"
#include "steps/steps.h"

#include "cpu/glsl.h"

#include "lib/scene_params.glsl"

enum { SPHERES, TERRAIN };

#define RAY_COST 100.0 // As a node's.

typedef struct {
  int scene;
  const char *height;
  int64_t samples, bounces;
} Options;

typedef struct {
  Scene scene;
  const char *shader;
  Sampling sampling;
} Preview;

// The material is the colour, with the height in alpha.
static void render(Workspace *space) {
  const Preview *preview = space->node->data;
  const TextureView *inputs = space->inputs;
  const Field material =
      workspace_texture(space, (TextureShape){TEXELS_VEC4, space->target.size, preview->sampling});
  workspace_draw(
      space, material,
      (Draw){.shader = "merge.glsl", .sources = {inputs[0], inputs[1], inputs[2], inputs[3]}});
  if (space->failed)
    return;
  gl_update_mipmaps(material.texture);
  workspace_draw(space, space->target,
                 (Draw){.shader = preview->shader,
                        PARAMS_OF(preview->scene),
                        .sources = {{material.texture}},
                        .cost = RAY_COST * preview->scene.samples * (1 + preview->scene.bounces)});
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  // Its scratch memory is the material, with mipmaps.
  static const Operation operation = {
      .name = "preview", .kind = NODE_GATHER, .cost = 500, .render = render};
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  Image heights = *image;
  if (options->height && !plan_take_image(plan, options->height, &heights, error))
    return false;
  // A bump is as high as a default normal map's.
  const Scene scene = {(int)options->samples, (int)options->bounces,
                       options->scene == TERRAIN ? 0.16f
                       : options->height         ? 0.05f
                                                 : 0};
  const Preview preview = {
      scene, options->scene == TERRAIN ? "preview_terrain.glsl" : "preview_spheres.glsl",
      picture_sampling(&graph->picture)};
  Node node = {&operation, .data = graph_copy(graph, &preview, sizeof preview), .channels = 4,
               .render_bytes = 22, .bound = 1};
  for (int i = 0; i < 3; i++)
    add_input(&node, colour_node(*image, i));
  add_input(&node, scene.relief > 0 ? luma_node(graph, heights) : image->nodes[0]);
  *image = split_channels(graph, graph_add(graph, node), 3, NULL);
  return true;
}

#define AT(field) offsetof(Options, field)

const Step step_preview = {
    .name = "preview",
    .role = STEP_FILTER,
    .summary = "A ray-traced look at the current image",
    .details = "spheres shows it as a material, on spheres over a floor tiled with it. terrain "
               "shows it as a "
               "sunlit landscape, whose heights are its own luma unless height= names them. "
               "Colours are taken "
               "as sRGB, lit in linear light, and written as sRGB. It needs OpenGL.",
    .example =
        "--frequency 3 --normalize --as h --ramp terrain --preview terrain height=h -o view.png",
    .main = {"scene", &param_choice, AT(scene), CHOICES("spheres", "terrain"),
             .fallback = "spheres", .help = "What to show"},
    .keys = (const Param[]){{"height", &param_name, AT(height), .placeholder = "NAME",
                             .help = "The spheres' bump, or the land's shape"},
                            {"samples", &param_integer, AT(samples), 1, 64, .fallback = "4",
                             .placeholder = "N", .help = "Rays for each pixel"},
                            {"bounces", &param_integer, AT(bounces), 0, 16, .fallback = "2",
                             .placeholder = "N", .help = "Spheres: reflections for each ray"},
                            {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
