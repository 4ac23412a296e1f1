#include "steps/material/texture_set.h"

#include <inttypes.h>
#include <string.h>

#include "io/map_names.h"
#include "os/text.h"
#include "steps/files/input.h"
#include "steps/material/packing.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"

// ---- Choosing the files ----

#define MAP_NAME_RULE "name ends as a map's does, such as _color, _normal, _roughness or _height"

typedef struct SetFile {
  const struct SetFile *next;
  const char *path, *stem, *channels;
  NamedMap map;
  int rank, green;
  bool is_doubtful;
} SetFile;

typedef struct {
  Graph *graph;
  const char *source;           // What from= names: the folder, or one of the set's files.
  const char *folder;           // It is empty or ends with a slash.
  MapName member;               // Of that file.
  const SetFile *named;         // A list of the images whose names say what they hold.
  Line unknown;                 // The other images.
  SetFile files[NAMED_NOTHING]; // The best file for each map; its path is NULL if there is none.
} TextureSet;

// A download may have each map in several formats. Lossless ones come first.
static const char *const extensions[] = {".png", ".tif",  ".tiff", ".exr", ".tga", ".bmp",
                                         ".jpg", ".jpeg", ".webp", ".dds", ".ktx2"};

static int rank_extension(const char *name) {
  for (int i = 0; i < COUNT(extensions); i++)
    if (text_equals_ignoring_case(path_extension(name), extensions[i]))
      return i;
  return NONE;
}

static bool is_no_map_of_a_material(NamedMap map) {
  return map == NAMED_OTHER_COLOUR || map == NAMED_OTHER_DATA;
}

// With from=FILE, a set has that file's stem, and its number or none.
static bool is_of_another_set(const MapName *member, const MapName *name) {
  return member->map != NAMED_NOTHING && (strcmp(name->stem.text, member->stem.text) != 0 ||
                                          (name->number.text[0] && member->number.text[0] &&
                                           strcmp(name->number.text, member->number.text) != 0));
}

// With from=FILE, that file comes first, and then those with its number.
static int rank_file(const TextureSet *set, const char *file, const MapName *name) {
  enum { OTHER_NUMBER = 1 << 16 };
  const int rank = name->rank * COUNT(extensions) + rank_extension(file);
  if (set->member.map == NAMED_NOTHING)
    return rank;
  if (strcmp(file, path_name(set->source)) == 0)
    return -1;
  return strcmp(name->number.text, set->member.number.text) == 0 ? rank : rank + OTHER_NUMBER;
}

static void consider_file(void *context, const char *name, EntryKind kind) {
  if (kind == ENTRY_FOLDER)
    return;
  TextureSet *set = context;
  const MapName named = map_of_name(name);
  if (*name == '.' || rank_extension(name) == NONE)
    return;
  if (named.map == NAMED_NOTHING)
    line_add_item(&set->unknown, ", ", name);
  if (named.map == NAMED_NOTHING || is_no_map_of_a_material(named.map) ||
      is_of_another_set(&set->member, &named))
    return;
  Arena *arena = &set->graph->arena;
  const SetFile file = {set->named,
                        arena_format(arena, "%s%s", set->folder, name),
                        arena_string(arena, named.stem.text),
                        named.channels,
                        named.map,
                        rank_file(set, name, &named),
                        named.green,
                        named.is_doubtful};
  set->graph->exhausted |= !file.path || !file.stem;
  set->named = set->graph->exhausted ? NULL : graph_copy(set->graph, &file, sizeof file);
}

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

// A download may have a picture that bears only the set's name, such as rusty_metal.png.
static bool is_preview(const TextureSet *set, const SetFile *file) {
  for (const SetFile *other = set->named; file->is_doubtful && other; other = other->next)
    if (starts_with(other->stem, file->stem) && strlen(other->stem) > strlen(file->stem))
      return true;
  return false;
}

// The folder's order is arbitrary, so the message sorts the two.
static bool refuse_pair(const SetFile *a, const SetFile *b, const char *fault, Error *error) {
  const bool is_sorted = strcmp(a->path, b->path) < 0;
  return fail(error, "%s and %s %s", (is_sorted ? a : b)->path, (is_sorted ? b : a)->path, fault);
}

static bool choose_files(TextureSet *set, Error *error) {
  const SetFile *shortest = NULL; // By its stem. Another map's stem may go on, as in Wall_Final_AO.
  for (const SetFile *file = set->named; file; file = file->next) {
    SetFile *best = &set->files[file->map];
    if (is_preview(set, file))
      continue;
    if (!best->path || file->rank < best->rank ||
        (file->rank == best->rank && strlen(file->stem) < strlen(best->stem)))
      *best = *file;
    if (*file->stem && file->map != NAMED_MASK &&
        (!shortest || strlen(file->stem) < strlen(shortest->stem)))
      shortest = file;
  }
  for (const SetFile *file = set->named; file; file = file->next) {
    const SetFile *best = &set->files[file->map];
    if (is_preview(set, file) || file->map == NAMED_MASK) // A set may have any number of masks.
      continue;
    if (shortest && *file->stem && !starts_with(file->stem, shortest->stem))
      return refuse_pair(shortest, file,
                         "belong to different sets; give from= a file of the one to load", error);
    if (file->rank == best->rank && strcmp(file->path, best->path) != 0)
      return refuse_pair(
          best, file,
          "are the same kind of map; keep one, or give from= a file with the right number", error);
  }
  return true;
}

static bool list_folder(Plan *plan, TextureSet *set, Error *error) {
  const char *source = set->source;
  set->folder = arena_format(&plan->graph.arena, "%s%s", source, *path_name(source) ? "/" : "");
  if (!set->folder)
    return fail_memory(error);
  plan_list_folder(plan, source, consider_file, set);
  if (!set->named && !plan->dry_run)
    return fail(error, "the folder %s has no image whose " MAP_NAME_RULE, source);
  return choose_files(set, error);
}

static bool list_beside_member(Plan *plan, TextureSet *set, Error *error) {
  const char *source = set->source;
  const MapName member = set->member = map_of_name(source);
  if (member.map == NAMED_NOTHING || is_no_map_of_a_material(member.map))
    return fail(error, "%s is no image whose " MAP_NAME_RULE, source);
  set->folder = arena_text(&plan->graph.arena, source, (size_t)(path_name(source) - source));
  if (!set->folder)
    return fail_memory(error);
  plan_list_folder(plan, *set->folder ? set->folder : ".", consider_file, set);
  if (!choose_files(set, error))
    return false;
  // If the file is missing, reading it says so.
  set->files[member.map] =
      (SetFile){.path = source, .channels = member.channels, .green = member.green};
  return true;
}

// A set that cannot be loaded fails only its own job, as an unreadable image does.
static bool find_files(Plan *plan, const char *source, TextureSet *set, Error *error) {
  *set = (TextureSet){&plan->graph, source, .member.map = NAMED_NOTHING};
  const bool is_file =
      rank_extension(source) != NONE &&
      !(storage_on_disk(plan->job->storage, source, ACCESS_READ) && path_is_folder(source));
  if (!(is_file ? list_beside_member : list_folder)(plan, set, error)) {
    memset(set->files, 0, sizeof set->files);
    plan_postpone(plan, error);
  }
  return plan->graph.exhausted ? fail_memory(error) : true;
}

// ---- Loading them ----

// The files of colour and normals have their usage from their names or tags, like any input.
static InputOptions options_of(const TextureSet *set, const void *reader, NamedMap map) {
  return (InputOptions){set->files[map].path, .fit = FIT_STRETCH, .decal = NO_DECAL,
                        .keys = {map > NAMED_NORMAL ? 1 + USAGE_DATA : 0}, .reader = reader};
}

bool texture_set_find_size(Plan *plan, const char *source, const void *reader, Error *error) {
  TextureSet set;
  if (!find_files(plan, source, &set, error))
    return false;
  for (NamedMap map = 0; map < NAMED_NOTHING; map++)
    if (set.files[map].path) {
      const InputOptions options = options_of(&set, reader, map);
      return step_input.find_size(plan, &options, error);
    }
  plan->size_unknown = plan->graph.picture.size.width == 0;
  return true;
}

static void warn_of_missing_map(Plan *plan, const TextureSet *set, const char *map,
                                const char *result) {
  plan_notice(plan, NOTICE_WARNING, "%s has no %s, so it is %s; %s= gives one%s%s", set->source,
              map, result, map,
              set->unknown.text[0] ? ". The names of these files say nothing: " : "",
              set->unknown.text);
}

static void warn_of_stretching(Plan *plan, const TextureSet *set, const void *reader) {
  const Size size = plan->graph.picture.size;
  for (const Reading *reading = plan->readings; reading; reading = reading->next) {
    const Raster *raster = reading->reader == reader ? reading->raster : NULL;
    if (raster && fabs(log((double)(raster->width * size.height) /
                           (double)(raster->height * size.width))) > 0.02)
      plan_notice(plan, NOTICE_WARNING,
                  "%s is %" PRId64 "x%" PRId64 ", and is stretched to the job's other shape",
                  set->source, raster->width, raster->height);
  }
}

bool texture_set_load(Plan *plan, const char *source, const void *reader, SetKeys keys,
                      GivenMaps *given, Error *error) {
  Graph *graph = &plan->graph;
  TextureSet set;
  if (!find_files(plan, source, &set, error))
    return false;
  Image images[NAMED_NOTHING] = {0};
  for (NamedMap map = 0; map < NAMED_NOTHING; map++) {
    const InputOptions options = options_of(&set, reader, map);
    if (!options.path)
      continue;
    plan_notice(plan, NOTICE_DETAIL, "it reads %s", options.path);
    if (!step_input.add_nodes(plan, &options, &images[map], error))
      return false;
  }
  warn_of_stretching(plan, &set, reader);
  if (!plan->dry_run && !keys.has_albedo && images[NAMED_ALBEDO].channels == 0)
    warn_of_missing_map(plan, &set, "albedo", "grey");
  if (!plan->dry_run && !keys.has_height && images[NAMED_HEIGHT].channels == 0) {
    warn_of_missing_map(plan, &set, "height", "level at 0.5");
    images[NAMED_HEIGHT] = grey_image(constant_node(graph, 0.5));
  }
  *given = (GivenMaps){images[NAMED_ALBEDO],
                       images[NAMED_OPACITY],
                       {images[NAMED_HEIGHT], images[NAMED_NORMAL], images[NAMED_AO],
                        images[NAMED_ROUGHNESS], images[NAMED_METAL], images[NAMED_EMISSIVE]},
                       .green_is_named = set.files[NAMED_NORMAL].green != GREEN_AUTO ||
                                         images[NAMED_NORMAL].meaning.green_down};
  if (images[NAMED_GLOSS].channels > 0 && images[NAMED_ROUGHNESS].channels == 0)
    given->maps[MATERIAL_ROUGHNESS] =
        grey_image(FORMULA_NODE(graph, "1 - a", {luma_node(graph, images[NAMED_GLOSS])}));
  if (images[NAMED_PACKED].channels > 0)
    unpack_maps(graph, images[NAMED_PACKED], set.files[NAMED_PACKED].channels, given->maps);
  else if (images[NAMED_MASK].channels == 4 && !images[NAMED_MASK].is_from_grey_file)
    unpack_maps(graph, images[NAMED_MASK], set.files[NAMED_MASK].channels, given->maps);
  // Many sets have no roughness, so only a file that may be it is worth a warning.
  if (!plan->dry_run && set.unknown.text[0]) {
    if (!keys.has_roughness && given->maps[MATERIAL_ROUGHNESS].channels == 0)
      warn_of_missing_map(plan, &set, "roughness", "0.8");
    plan_notice(plan, NOTICE_DETAIL, "it ignores %s", set.unknown.text);
  }
  return true;
}
