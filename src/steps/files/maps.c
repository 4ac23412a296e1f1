#include "steps/files/maps.h"

#include <string.h>

#include "plan/material.h"
#include "steps/files/game_engine.h"
#include "steps/tone/formula/formula.h"

// A codec suits a map if it holds all its channels. A height needs more than 8 bits, so it is
// compressed only by bc4, which can be meant for no other map.
static bool takes_codec(Image map, Codec codec) {
  if (codec == CODEC_BC4 || map.channels == 1)
    return codec == CODEC_NONE || (codec == CODEC_BC4 && map.channels == 1);
  if (codec == CODEC_BC6H)
    return usage_is_light(map.meaning.usage) && !has_transparency(map);
  return codec != CODEC_BC5 || map.meaning.usage == USAGE_NORMAL;
}

// Whether the file gets floats of 32 bits anyway.
static bool has_full_floats(const Picture *picture, const OutputOptions *options) {
  const Format *format =
      options->encoding.format ? options->encoding.format : format_of_path(options->path);
  return picture->encoding.depth == 32 || (format && format->depths[0] == 32);
}

static void fit_keys(const Picture *picture, MapFile *file) {
  OutputOptions *options = &file->options;
  const Usage usage = file->image.meaning.usage;
  if (options->codec && !takes_codec(file->image, (Codec)(options->codec - 1)))
    options->codec = 0;
  const bool is_compressed = options->codec && options->codec - 1 != CODEC_NONE;
  if (file->image.channels == 1 && !options->encoding.depth && !is_compressed &&
      !has_full_floats(picture, options))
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

static Image pack_maps(Graph *graph, const Image *maps, const char *letters) {
  Image packed = {(int)strlen(letters), .meaning = {.reason = "it is a material's packed map"}};
  const Node *roughness = maps[MATERIAL_ROUGHNESS].nodes[0];
  for (int i = 0; i < packed.channels; i++)
    packed.nodes[i] = letters[i] == 'o'   ? maps[MATERIAL_AO].nodes[0]
                      : letters[i] == 'm' ? maps[MATERIAL_METAL].nodes[0]
                      : letters[i] == 'r' ? roughness
                      : letters[i] == 's' ? FORMULA_NODE(graph, "1 - a", {roughness})
                                          : constant_node(graph, 0);
  return packed;
}

bool name_map_file(Graph *graph, const char *map, OutputOptions *options, Error *error) {
  Buffer filled = {0};
  const bool is_filled = fill_map_name(options->path, map, &filled, error);
  options->path = is_filled ? graph_copy(graph, filled.data, filled.size + 1) : NULL;
  buffer_free(&filled);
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
