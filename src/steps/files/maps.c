#include "steps/files/maps.h"

#include "io/names.h"
#include "steps/files/game_engine.h"
#include "steps/material/packing.h"

// A codec suits a map if it holds all its channels. A height needs more than 8 bits, so it is
// compressed only if the user names bc4, which suits no other map.
static bool takes_codec(Image map, Codec codec) {
  if (codec == CODEC_BC4 || map.channels == 1)
    return codec == CODEC_NONE || (codec == CODEC_BC4 && map.channels == 1);
  if (codec == CODEC_BC6H)
    return usage_is_light(map.meaning.usage) && !has_transparency(map);
  return codec != CODEC_BC5 || map.meaning.usage == USAGE_NORMAL;
}

static void fit_keys(const Picture *picture, MapFile *file) {
  OutputOptions *options = &file->options;
  const Usage usage = file->image.meaning.usage;
  if (options->codec && !takes_codec(file->image, (Codec)(options->codec - 1)))
    options->codec = 0;
  const bool is_compressed = options->codec && options->codec - 1 != CODEC_NONE;
  const bool has_full_floats =
      picture->encoding.depth == 32 || options->encoding.format->depths[0] == 32;
  if (file->image.channels == 1 && !options->encoding.depth && !is_compressed && !has_full_floats)
    options->encoding.depth = DEPTH_HIGH;
  if (usage != USAGE_NORMAL)
    options->keys.green = GREEN_AUTO;
  // The other maps can have only one usage each.
  if (!usage_is_light(usage) || keys_usage(options->keys) == USAGE_NORMAL)
    options->keys.usage = 0;
  if (file->image.channels < 4 || usage == USAGE_DATA)
    options->keys.alpha = ALPHA_AUTO;
  if (!has_coverage(file->image))
    options->coverage = AUTO;
}

bool name_map_file(Graph *graph, const char *map, OutputOptions *options, Error *error) {
  options->path = fill_map_name(&graph->arena, options->path, map);
  return options->path ? true : fail_memory(error);
}

int list_map_files(Graph *graph, const OutputOptions *options, Image material,
                   MapFile files[MOST_MAP_FILES], Error *error) {
  if (!material.material)
    return refuse(error, "{map} is for a material, and this image is none; put --material before "
                         "this, or --use one");
  const Image *maps = material.material->maps;
  const GameEngine *engine = &game_engines[options->engine];
  // The packed map comes last, since occlusion reads far, and may get a sweep of its own.
  const MapFile all[MOST_MAP_FILES] = {
      {"height", maps[MATERIAL_HEIGHT]},
      {"normal", maps[MATERIAL_NORMAL]},
      {"albedo", material_albedo(material)},
      {"emissive", maps[MATERIAL_EMISSIVE]},
      {engine->packed_name, pack_maps(graph, maps, engine->packed_channels)}};
  int count = 0;
  for (const MapFile *map = all; map < all + MOST_MAP_FILES; map++) {
    if (map->image.channels == 0)
      continue;
    MapFile *file = &files[count++];
    *file = (MapFile){map->name, map->image, *options};
    fit_keys(&graph->picture, file);
    if (!name_map_file(graph, file->name, &file->options, error))
      return 0;
  }
  return count;
}
