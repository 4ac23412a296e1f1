#include "steps/files/maps.h"

#include <string.h>

#include "io/map_names.h"
#include "io/names.h"
#include "steps/files/game_engine.h"
#include "steps/material/packing.h"

// In the order of writing. Those with occlusion come last, since it reads far, and may get a sweep
// of its own.
enum { HEIGHT, NORMAL, ALBEDO, EMISSIVE, OPACITY, ROUGHNESS, METAL, AO, ORM, MASK };
static const char *const map_names[MOST_MAP_FILES] = {
    "height", "normal", "albedo", "emissive", "opacity", "roughness", "metal", "ao", "orm", "mask"};

static int find_map(const char *name, size_t length) {
  for (int i = 0; i < MOST_MAP_FILES; i++)
    if (strlen(map_names[i]) == length && strncmp(name, map_names[i], length) == 0)
      return i;
  return NONE;
}

static bool parse_maps(const Param *param, const char *text, void *value) {
  (void)param;
  unsigned *maps = value;
  *maps = 0;
  do {
    const size_t length = strcspn(text, ",");
    const int map = find_map(text, length);
    if (map == NONE)
      return false;
    *maps |= BIT(map);
    text += length;
  } while (read_mark(&text, ','));
  return true;
}

static void describe_maps(const Param *param, Line *line) {
  (void)param;
  for (int i = 0; i < MOST_MAP_FILES; i++)
    line_add(line, "%s%s", i == 0 ? "" : i + 1 < MOST_MAP_FILES ? ", " : " and ", map_names[i]);
}

const ParamType param_maps = {sizeof(unsigned), parse_maps, describe_maps,
                              .allowed = "a list with commas and no spaces, of "};

// A codec suits a map if it holds all its channels. A height needs more than 8 bits, so it is
// compressed only if the user names bc4, which suits only grey maps.
static bool takes_codec(Image map, Codec codec) {
  if (codec == CODEC_BC4 || map.channels == 1)
    return codec == CODEC_NONE || (codec == CODEC_BC4 && map.channels == 1);
  if (codec == CODEC_BC6H)
    return usage_is_light(map.meaning.usage) && !has_transparency(map);
  return codec != CODEC_BC5 || map.meaning.usage == USAGE_NORMAL;
}

static void fit_keys(const Picture *picture, bool is_height, MapFile *file) {
  OutputOptions *options = &file->options;
  const Usage usage = file->image.meaning.usage;
  if (options->codec && !takes_codec(file->image, (Codec)(options->codec - 1)))
    options->codec = 0;
  const bool is_compressed = options->codec && options->codec - 1 != CODEC_NONE;
  const bool has_full_floats =
      picture->encoding.depth == 32 || options->encoding.format->depths[0] == 32;
  if (is_height && !options->encoding.depth && !is_compressed && !has_full_floats)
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
  const int packed = find_map(engine->packed_name, strlen(engine->packed_name));
  const int other_packed = packed == ORM ? MASK : ORM;
  if (options->maps & BIT(other_packed))
    return refuse(error, "maps=%s needs %s", map_names[other_packed],
                  packed == ORM ? "engine=unity" : "another engine=; Unity's packed map is mask");
  const unsigned wanted =
      options->maps ? options->maps
                    : BIT(HEIGHT) | BIT(NORMAL) | BIT(ALBEDO) | BIT(EMISSIVE) | BIT(packed);
  Image images[MOST_MAP_FILES] = {
      [HEIGHT] = maps[MATERIAL_HEIGHT],
      [NORMAL] = maps[MATERIAL_NORMAL],
      [ALBEDO] = material_albedo(material),
      [EMISSIVE] = maps[MATERIAL_EMISSIVE],
      [OPACITY] = wanted & BIT(OPACITY) ? channel_image(graph, material, 3) : (Image){0},
      [ROUGHNESS] = maps[MATERIAL_ROUGHNESS],
      [METAL] = maps[MATERIAL_METAL],
      [AO] = maps[MATERIAL_AO]};
  images[packed] = pack_maps(graph, maps, engine->packed_channels);
  int count = 0;
  for (int map = 0; map < MOST_MAP_FILES; map++) {
    if (!(wanted & BIT(map)) || images[map].channels == 0)
      continue;
    MapFile *file = &files[count++];
    *file = (MapFile){map_names[map], images[map], *options};
    fit_keys(&graph->picture, map == HEIGHT, file);
    if (!name_map_file(graph, file->name, &file->options, error))
      return 0;
  }
  return count > 0 ? count : refuse(error, "the material has no emissive map");
}

Image choose_lone_map(Plan *plan, const OutputOptions *options, Image image) {
  if (!image.material)
    return image;
  const Format *format = options->encoding.format;
  const Usage named = usage_of_name(options->path, PIXELS_OF_PICTURE).usage;
  const bool is_heightmap = format_of_path(options->path) == &format_r16 ||
                            (format_is_raw(format) && game_engines[options->engine].title);
  if (is_heightmap && named != USAGE_COLOUR && named != USAGE_NORMAL) {
    if (plan->only_albedo_changed)
      plan_notice(plan, NOTICE_WARNING,
                  "this file gets the material's height, but the step before changed only its "
                  "albedo; to work on the height, put --math v.height first");
    return image.material->maps[MATERIAL_HEIGHT];
  }
  if (named == USAGE_NORMAL || named == USAGE_DATA)
    plan_notice(plan, NOTICE_WARNING,
                "this file gets the material's albedo, whatever its name; for other maps, put "
                "{map} in the name, and choose them with maps=");
  return image;
}
