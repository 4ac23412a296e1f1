#include "steps/files/maps.h"

#include "plan/material.h"

// A codec suits a map if it holds all its channels. A height needs more than 8 bits, so it is
// compressed only by bc4, which can be meant for no other map.
static bool takes_codec(Image map, Codec codec) {
  if (codec == CODEC_BC4 || map.channels == 1)
    return codec == CODEC_NONE || (codec == CODEC_BC4 && map.channels == 1);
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
  if (file->image.channels < 4)
    options->keys.alpha = ALPHA_AUTO;
}

static bool name_file(Graph *graph, MapFile *file, Error *error) {
  Buffer filled = {0};
  const bool is_filled = fill_map_name(file->options.path, file->name, &filled, error);
  file->options.path = is_filled ? graph_copy(graph, filled.data, filled.size + 1) : NULL;
  buffer_free(&filled);
  return file->options.path ? true : fail_memory(error);
}

int list_map_files(Graph *graph, const OutputOptions *options, Image material,
                   MapFile files[MOST_MAP_FILES], Error *error) {
  if (!material.material)
    return refuse(error, "{map} is for a material, and this image is none; put --material before "
                         "this, or --use one");
  const Image *maps = material.material->maps;
  // The packed map comes last, since occlusion reads far, and may get a sweep of its own.
  const MapFile all[MOST_MAP_FILES] = {{"height", maps[MATERIAL_HEIGHT]},
                                       {"normal", maps[MATERIAL_NORMAL]},
                                       {"albedo", material_albedo(material)},
                                       {"emissive", maps[MATERIAL_EMISSIVE]},
                                       {"orm", material_orm(material)}};
  int count = 0;
  for (const MapFile *map = all; map < all + MOST_MAP_FILES; map++) {
    if (map->image.channels == 0)
      continue;
    MapFile *file = &files[count++];
    *file = (MapFile){map->name, map->image, *options};
    fit_keys(&graph->picture, file);
    if (!name_file(graph, file, error))
      return 0;
  }
  return count;
}
