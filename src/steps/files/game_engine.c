#include "steps/files/game_engine.h"

#include <string.h>

#include "io/map_names.h"
#include "steps/files/stored.h"
#include "steps/material/normals.h"
#include "steps/material/packing.h"

#define PLAIN BIT(CODEC_NONE)
#define S3TC (BIT(CODEC_BC1) | BIT(CODEC_BC3))
#define BC (S3TC | BIT(CODEC_BC4) | BIT(CODEC_BC5) | BIT(CODEC_BC6H) | BIT(CODEC_BC7))
#define CUBE BIT(LAYERS_CUBE)
#define ALL (~0U)

const GameEngine game_engines[] = {
    {NULL, "orm", "orm", .dds = {PLAIN | BC, 0, ALL, ALL, ALL}, .ktx2 = {ALL, 0, ALL, ALL, ALL}},
    {"Unity", "mask", "mo-s", .has_unity_heights = true,
     .dds = {PLAIN | BC, BIT(CODEC_BC7), DEEP_FLOATS, CUBE, CUBE}},
    {"Unreal", "orm", "orm", .green_down = true, .has_png_heights = true,
     .dds = {PLAIN, 0, ALL, CUBE, .is_oldest_dds = true}},
    {"Godot", "orm", "orm",
     .exr_advice = "Godot compresses an EXR once a 3D scene uses it, which makes steps in heights; "
                   "write a .dds with depth=32, which it loads as it is",
     .dds = {PLAIN | BC, 0, DEEP_FLOATS, ALL, ALL, .misreads_volume_mipmaps = true,
             .misreads_npot_mipmaps = true},
     .ktx2 = {PLAIN | BC | BIT(CODEC_ASTC_4X4) | BIT(CODEC_ASTC_8X8), 0, DEEP_FLOATS,
              .plain_bytes_are_srgb = true}},
    {"three.js", "orm", "orm",
     .dds = {PLAIN | S3TC | BIT(CODEC_BC6H), ALL, 0, CUBE, CUBE, .is_oldest_dds = true},
     .ktx2 = {~(BIT(CODEC_BC6H) | BIT(CODEC_ASTC_8X8)), ALL, DEEP_FLOATS, BIT(LAYERS_VOLUME), CUBE,
              .misreads_volume_mipmaps = true}},
};

_Static_assert(COUNT(game_engines) == COUNT(((const char *[]){ENGINE_NAMES})),
               "a row for each name");

static void repack(Plan *plan, const GameEngine *engine, Image *image) {
  const char *packing = image->meaning.packing;
  if (!packing || strcmp(packing, engine->packed_channels) == 0 ||
      image->meaning.usage != USAGE_DATA)
    return;
  plan_notice(plan, NOTICE_DETAIL, "it is a packed map, and gets the channels of %s's %s map",
              engine->title, engine->packed_name);
  Image maps[MATERIAL_MAPS] = {0};
  unpack_maps(&plan->graph, *image, packing, maps);
  *image = pack_maps(&plan->graph, maps, engine->packed_channels);
}

static bool is_deep_height(Plan *plan, const GameEngine *engine, const Output *output) {
  if (output->image.channels != 1)
    return false;
  const NamedMap named = map_of_name(sample_name(&plan->graph, output)).map;
  const Node *values = output->image.nodes[0];
  const bool may_be_terrain = engine->has_png_heights && output->encoding.format == &format_png;
  if (named == NAMED_HEIGHT || (named == NAMED_NOTHING && may_be_terrain))
    return values->sample_steps != UINT8_MAX;
  return named == NAMED_NOTHING && values->lineage.file_bits > 8;
}

void follow_engine(Plan *plan, const OutputOptions *options, Output *output) {
  const GameEngine *engine = &game_engines[options->engine];
  Encoding *encoding = &output->encoding;
  if (!engine->title)
    return;
  if (!options->keys.green)
    point_green(&plan->graph, &output->image, engine->green_down);
  repack(plan, engine, &output->image);
  if (engine->has_unity_heights && format_is_raw(encoding->format)) {
    encoding->flip = true;
    if (encoding->format == &format_raw && !is_depth_given(plan, options))
      encoding->depth = 16;
  }
  if ((encoding->format->textures || encoding->format == &format_png) && !options->codec &&
      !is_depth_given(plan, options) && is_deep_height(plan, engine, output))
    encoding->depth = 16;
  if (engine->exr_advice && encoding->format == &format_exr && output->image.channels == 1 &&
      !plan->dry_run)
    plan_notice(plan, NOTICE_WARNING, "%s", engine->exr_advice);
}
