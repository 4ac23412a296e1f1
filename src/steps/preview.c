// --preview
#include "gl/surface.h"
#include "graph/planes.h"
#include "steps/steps.h"

#include "cpu/glsl.h"

#include "lib/scene_params.glsl"

enum { SPHERES, TERRAIN };

typedef struct {
  int scene;
  const char *height;
  int64_t samples, bounces;
} Options;

typedef struct {
  Scene scene;
  const char *shader;
  bool repeats;
} Shot;

static bool render(const Render *render, Error *error) {
  const Shot *shot = render->pass->data;
  const Rect rect = render->rect;
  Texture *material = gl_new_surface(
      render->gl,
      (SurfaceShape){TEXELS_VEC4, rect.width, rect.height, .repeats = shot->repeats, .dirty = true},
      error);
  const Draw merge = {
      .shader = "merge.glsl",
      .stage = render->stage,
      .sources = {render->inputs[0], render->inputs[1], render->inputs[2], render->inputs[3]},
      .target = material,
      .width = (int)rect.width,
      .height = (int)rect.height};
  const Draw trace = {.shader = shot->shader,
                      .stage = render->stage,
                      .params = &shot->scene,
                      .params_size = sizeof shot->scene,
                      .sources = {{material}},
                      .target = render->target,
                      .width = merge.width,
                      .height = merge.height};
  bool good = material && gl_draw(render->gl, &merge, error);
  if (good) {
    gl_update_mipmaps(material);
    good = gl_draw(render->gl, &trace, error);
  }
  gl_free_surface(render->gl, material);
  return good;
}

static bool plan(Graph *graph, const void *step_options, Image *image, Error *error) {
  static const Kernel kernel = {.render = render, .rgba = true, .costly = true};
  const Options *options = step_options;
  Image heights = *image;
  if (options->height && !take_image(graph, options->height, &heights, error))
    return false;
  // A bump is as high as a default normal map's.
  const Scene scene = {(int)options->samples, (int)options->bounces,
                       options->scene == TERRAIN ? 0.16f
                       : options->height         ? 0.05f
                                                 : 0};
  const Shot shot = {scene,
                     options->scene == TERRAIN ? "preview_terrain.glsl" : "preview_spheres.glsl",
                     graph->picture.seamless};
  Pass pass = {
      .kernel = &kernel, .data = graph_keep(graph, &shot, sizeof shot), .whole = true, .bound = 1};
  for (int i = 0; i < 3; i++)
    add_whole_input(&pass, colour_plane(*image, i));
  add_whole_input(&pass, scene.relief > 0 ? luma_plane(graph, heights) : image->planes[0]);
  *image = add_drawn_image(graph, pass, 3);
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
    .plan = plan,
};
