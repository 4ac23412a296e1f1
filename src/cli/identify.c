#include "cli/identify.h"

#include <inttypes.h>

#include "cli/console.h"

static int stored_depth(const Raster *raster) {
  return raster->stored_depth ? raster->stored_depth : raster->depth;
}

static bool has_layers(const Raster *raster) {
  return raster->slices > 1;
}

static bool print_as_json(const char *path, const Raster *raster, Error *error) {
  cJSON *object = json_new_object();
  json_add_text(object, "path", path);
  cJSON_AddNumberToObject(object, "width", (double)raster->width);
  cJSON_AddNumberToObject(object, "height", (double)raster->height);
  cJSON_AddNumberToObject(object, "slices", (double)raster->slices);
  cJSON_AddNumberToObject(object, "channels", raster->channels);
  cJSON_AddNumberToObject(object, "depth", stored_depth(raster));
  json_add_usage(object, raster->meaning);
  json_add_text(object, "codec", codec_names[raster->codec]);
  cJSON_AddNumberToObject(object, "levels", (double)larger(raster->levels, 1));
  if (has_layers(raster))
    json_add_text(object, "layout", layering_names[raster->layering]);
  cJSON_AddBoolToObject(object, "tiles", raster->tiles[0] && raster->tiles[1]);
  cJSON_AddBoolToObject(object, "tiles_x", raster->tiles[0]);
  cJSON_AddBoolToObject(object, "tiles_y", raster->tiles[1]);
  return print_json(stdout, object, error);
}

static void print_as_line(const char *path, const Raster *raster) {
  static const char *const tilings[2][2] = {{"does not tile", "tiles only from top to bottom"},
                                            {"tiles only from left to right", "tiles"}};
  Line line = {0};
  line_add(&line, "%" PRId64 "x%" PRId64, raster->width, raster->height);
  if (has_layers(raster))
    line_add(&line, " %s of %" PRId64 " slices", layering_names[raster->layering], raster->slices);
  line_add(&line, ", %d channel%s of %d bits, %s%s", raster->channels,
           raster->channels > 1 ? "s" : "", stored_depth(raster),
           usage_names[raster->meaning.usage],
           raster->meaning.green_down ? " with green down" : "");
  if (raster->levels > 0)
    line_add(&line, ", codec %s, %d level%s", codec_names[raster->codec], raster->levels,
             raster->levels > 1 ? "s" : "");
  print_escaped("%s: %s, %s\n", path, line.text, tilings[raster->tiles[0]][raster->tiles[1]]);
}

static bool identify(const Command *command, const char *path, Error *error) {
  const Picture *picture = &command->settings.picture;
  const ReadHint hint = {picture->size.width, picture->size.height, larger(picture->slices, 1),
                         format_of_path(path) == &format_raw ? picture->encoding.depth : 0};
  Raster raster = {0};
  bool good = raster_check_hint(path, hint, error)
                  ? raster_read(command->storage, path, hint, &raster, error)
                  : fail(error, "%s does not say its depth; add --depth", path);
  if (good && command->settings.json)
    good = print_as_json(path, &raster, error);
  else if (good)
    print_as_line(path, &raster);
  raster_free(&raster);
  return good;
}

bool print_identities(const Command *command, Error *error) {
  int files = 0, failures = 0;
  const bool has_one_file = command_variants(command) == 1 && command->identified_count == 1;
  for (int64_t index = 0; index < command_variants(command); index++) {
    Command built = {0};
    const Command *variant = command_variant(command, index, &built, error);
    for (int i = 0; variant && i < variant->identified_count; i++, files++)
      if (!identify(variant, variant->identified[i], error)) {
        failures++;
        fflush(stdout);
        if (!has_one_file)
          tell_user("%s", error->message);
      }
    command_free(&built);
    if (!variant)
      return false;
  }
  return failures == 0 ||
         (!has_one_file && fail(error, "%d of %d files cannot be read", failures, files));
}
