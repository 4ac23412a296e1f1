// --preview: the scenes of shaders/scenes/, run as native shaders.
#include "gl/source.h"
#include "shader/passes.h"
#include "steps/steps.h"

enum { SPHERES, TERRAIN };

typedef struct {
  int scene;
  const char *height;
  int64_t samples, bounces;
} Options;

static bool plan(Graph *graph, const void *step_options, Image *image, Error *error) {
  static const char *const files[] = {"scenes/spheres.glsl", "scenes/terrain.glsl"};
  const Options *options = step_options;
  Pass pass;
  ShaderRun *run = new_shader_run(graph, &pass, error);
  Image heights = *image;
  int height_input = 0;
  if (!run || (options->height && !take_image(graph, options->height, &heights, error)) ||
      !append_shader(&run->shader.code.text, files[options->scene], error) ||
      !add_shader_input(graph, &pass, *image, &run->current_input, error))
    return false;
  const bool bumpy = options->height || options->scene == TERRAIN;
  if (bumpy &&
      !add_shader_input(graph, &pass, grey_image(luma_plane(graph, heights)), &height_input, error))
    return false;

  // A bump is as high as a default normal map's.
  const double numbers[] = {(double)options->samples, (double)options->bounces,
                            options->scene == TERRAIN ? 0.16
                            : bumpy                   ? 0.05
                                                      : 0};
  const double *kept = graph_keep(graph, numbers, sizeof numbers);
  if (!kept)
    return fail_memory(error);
  const Assignment assignments[] = {{"samples", kept, 1},
                                    {"bounces", kept + 1, 1},
                                    {"relief", kept + 2, 1},
                                    {"heights", .input = height_input}};
  run->assignments = graph_keep(graph, assignments, sizeof assignments);
  run->assignment_count = COUNT(assignments);
  run->shader.path = files[options->scene];
  run->shader.current = "gn_source";
  run->channels = 3;
  run->mipmaps = true;
  pass.bound = 1;
  *image = add_shader_pass(graph, pass, run->channels);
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
