#include "steps/preview/render.h"

#define RAY_COST 800.0          // In the unit of a node's cost.
#define REFLECTANCE_COST 5000.0 // In the same unit.

enum { REFLECTANCE_SIDE = 32 };

typedef struct {
  Workspace *space;
  const Preview *preview;
  Size size;
} MapDrawer;

// Draws one mipmapped texture of the material. `define` selects the variant of preview_maps.glsl.
static View draw_map(MapDrawer drawer, const char *define, const View *sources, int count) {
  Draw draw = {
      .shader = "preview/preview_maps.glsl", .defines = define, PARAMS_OF(drawer.preview->scene)};
  for (int i = 0; i < count; i++)
    draw.sources[i] = sources[i];
  const SizedTexture map = workspace_texture(
      drawer.space, (TextureShape){TEXELS_VEC4, drawer.size, drawer.preview->sampling});
  workspace_draw(drawer.space, map, draw);
  if (!drawer.space->failed)
    gl_update_mipmaps(map.texture);
  return (View){map.texture};
}

static View draw_reflectance(Workspace *space) {
  const SizedTexture table = workspace_texture(
      space, (TextureShape){TEXELS_VEC2, {REFLECTANCE_SIDE, REFLECTANCE_SIDE}, SAMPLING_CLAMPED});
  workspace_draw(space, table,
                 (Draw){.shader = "preview/preview_reflectance.glsl", .cost = REFLECTANCE_COST});
  return (View){table.texture};
}

PreviewTextures preview_draw_textures(Workspace *space, const Preview *preview, const View *inputs,
                                      Size size) {
  const MapDrawer drawer = {space, preview, size};
  PreviewTextures textures = {
      draw_map(drawer, "#define COLOUR_AND_HEIGHT\n", &inputs[COLOUR_INPUT], 4)};
  textures.normals = preview->has_normals
                         ? draw_map(drawer, NULL, &inputs[NORMAL_INPUT], 3)
                         : draw_map(drawer, "#define NORMALS_OF_HEIGHT\n", &textures.colours, 1);
  textures.orm = draw_map(drawer, "#define ORM\n", &inputs[ORM_INPUT], 3);
  textures.reflectance = draw_reflectance(space);
  if (preview->has_glow)
    textures.glow = draw_map(drawer, "#define GLOW\n",
                             &inputs[NORMAL_INPUT + (preview->has_normals ? 3 : 0)], 2);
  return textures;
}

void preview_draw_view(Workspace *space, const Preview *preview, PreviewTextures textures,
                       SizedTexture target, ProgressHook progress) {
  const int rays = preview->scene.samples * (1 + preview->scene.bounces);
  workspace_draw(space, target,
                 (Draw){.shader = preview->shader,
                        .defines = preview->has_glow ? "#define HAS_GLOW\n" : NULL,
                        PARAMS_OF(preview->scene),
                        .sources = {textures.colours, textures.normals, textures.orm,
                                    textures.reflectance, textures.glow},
                        .cost = RAY_COST * rays,
                        .progress = progress});
}

void preview_render(Workspace *space) {
  const Preview *preview = space->node->data;
  const SizedTexture target = workspace_target(space);
  preview_draw_view(space, preview,
                    preview_draw_textures(space, preview, space->launch->inputs, target.size),
                    target, space->launch->progress);
}
