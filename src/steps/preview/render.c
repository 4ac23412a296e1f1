#include "steps/preview/render.h"

#define RAY_COST 800.0          // In the unit of a node's cost.
#define REFLECTANCE_COST 5000.0 // In the same unit.

enum { REFLECTANCE_SIDE = 32 };

// Draws one mipmapped texture of the material. `define` selects the variant of preview_maps.glsl.
static View draw_map(Workspace *space, const char *define, const View *sources, int count) {
  const Preview *preview = space->node->data;
  Draw draw = {.shader = "preview/preview_maps.glsl", .defines = define, PARAMS_OF(preview->scene)};
  for (int i = 0; i < count; i++)
    draw.sources[i] = sources[i];
  const SizedTexture map = workspace_texture(
      space, (TextureShape){TEXELS_VEC4, workspace_target(space).size, preview->sampling});
  workspace_draw(space, map, draw);
  if (!space->failed)
    gl_update_mipmaps(map.texture);
  return (View){map.texture};
}

static View draw_normals(Workspace *space, const View *inputs, View colour_and_height) {
  if (space->node->input_count <= NORMAL_INPUT)
    return draw_map(space, "#define NORMALS_OF_HEIGHT\n", &colour_and_height, 1);
  return draw_map(space, NULL, &inputs[NORMAL_INPUT], 3);
}

static View draw_reflectance(Workspace *space) {
  const SizedTexture table = workspace_texture(
      space, (TextureShape){TEXELS_VEC2, {REFLECTANCE_SIDE, REFLECTANCE_SIDE}, SAMPLING_CLAMPED});
  workspace_draw(space, table,
                 (Draw){.shader = "preview/preview_reflectance.glsl", .cost = REFLECTANCE_COST});
  return (View){table.texture};
}

void preview_render(Workspace *space) {
  const Preview *preview = space->node->data;
  const View *inputs = space->launch->inputs;
  const int rays = preview->scene.samples * (1 + preview->scene.bounces);
  Draw view = {.shader = preview->shader,
               PARAMS_OF(preview->scene),
               .cost = RAY_COST * rays,
               .progress = space->launch->progress};
  view.sources[0] = draw_map(space, "#define COLOUR_AND_HEIGHT\n", &inputs[COLOUR_INPUT], 4);
  view.sources[1] = draw_normals(space, inputs, view.sources[0]);
  view.sources[2] = draw_map(space, "#define ORM\n", &inputs[ORM_INPUT], 3);
  view.sources[3] = draw_reflectance(space);
  workspace_draw(space, workspace_target(space), view);
}
