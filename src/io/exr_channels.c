#include "io/exr_channels.h"

#include <string.h>

#include "os/text.h"

typedef struct {
  const char *letters;
  Usage usage;
} ChannelSet;

// The first match wins, so each set comes before its subsets.
static const ChannelSet sets[] = {{"RGBA", USAGE_LINEAR},
                                  {"RGB", USAGE_LINEAR},
                                  {"XYZW"},
                                  {"XYZ"},
                                  {"RG"},
                                  {"XY"},
                                  {"UV"},
                                  {"YA", USAGE_LINEAR},
                                  {"Y"},
                                  {"R"}};

// A channel is named LAYER.NAME. Returns the length of "LAYER.", or 0 if there is no layer.
static size_t layer_length(const char *name) {
  const char *dot = strrchr(name, '.');
  return dot ? (size_t)(dot + 1 - name) : 0;
}

static bool is_name_of(const char *own_name, char letter) {
  const char *word = letter == 'R'   ? "red"
                     : letter == 'G' ? "green"
                     : letter == 'B' ? "blue"
                                     : "alpha";
  return text_equals_ignoring_case(own_name, (const char[]){letter, 0}) ||
         (strchr("RGBA", letter) && text_equals_ignoring_case(own_name, word));
}

// Finds the channel `letter` in the same layer as the channel named `member`. Returns -1 if absent.
static int find_channel(const exr_attr_chlist_t *list, const char *member, char letter) {
  const size_t length = layer_length(member);
  for (int i = 0; i < list->num_channels; i++) {
    const char *name = list->entries[i].name.str;
    if (strncmp(name, member, length) == 0 && is_name_of(name + length, letter))
      return i;
  }
  return -1;
}

// Finds the first set whose channels all exist in the layer of `member`. Returns NULL if none does.
static const ChannelSet *find_set(const exr_attr_chlist_t *list, const char *member,
                                  int stored[4]) {
  for (const ChannelSet *set = sets; set < sets + COUNT(sets); set++) {
    int count = 0;
    while (set->letters[count] &&
           (stored[count] = find_channel(list, member, set->letters[count])) >= 0)
      count++;
    if (!set->letters[count])
      return set;
  }
  return NULL;
}

// Prefers the unnamed layer, then Blender's "Combined" layer, and then any other.
static const ChannelSet *find_layer(const exr_attr_chlist_t *list, int stored[4]) {
  enum { MOST_TRIED = 256 }; // Each try searches the whole list.
  const ChannelSet *set = find_set(list, "", stored);
  for (int any_layer = 0; any_layer < 2; any_layer++)
    for (int i = 0, tried = 0; !set && i < list->num_channels && tried < MOST_TRIED; i++) {
      const char *name = list->entries[i].name.str;
      if (!any_layer && !strstr(name, "Combined."))
        continue;
      tried++;
      set = find_set(list, name, stored);
    }
  return set;
}

// Whether the first `length` bytes of `name` are `wanted`, or end with a dot and then that.
static bool ends_in(const char *name, size_t length, const char *wanted) {
  const size_t own = strlen(wanted);
  return length >= own && strncmp(name + length - own, wanted, own) == 0 &&
         (length == own || name[length - own - 1] == '.');
}

static bool is_in_layer(const char *name, const char *layer) {
  return layer_length(name) > 0 && ends_in(name, layer_length(name) - 1, layer);
}

int exr_find_named(const exr_attr_chlist_t *list, const char *wanted) {
  int found = -1;
  for (int i = 0; i < list->num_channels; i++) {
    const char *name = list->entries[i].name.str;
    if ((is_in_layer(name, wanted) || ends_in(name, strlen(name), wanted)) &&
        (found < 0 || strlen(name) < strlen(list->entries[found].name.str)))
      found = i;
  }
  return found;
}

void exr_list_layers(const exr_attr_chlist_t *list, Line *names) {
  const char *last = "";
  for (int i = 0; i < list->num_channels; i++) {
    const char *name = list->entries[i].name.str;
    const size_t length = layer_length(name);
    if (length == 0 || length != layer_length(last) || strncmp(name, last, length) != 0)
      line_add(names, "%s%.*s", names->text[0] ? ", " : "",
               (int)(length ? length - 1 : strlen(name)), name);
    last = name;
  }
}

// Returns NULL if `wanted` is a single channel, or a layer with no known set.
static const ChannelSet *find_named_set(const exr_attr_chlist_t *list, const char *wanted,
                                        int stored[4]) {
  const int index = exr_find_named(list, wanted);
  const char *name = list->entries[index].name.str;
  const ChannelSet *set = is_in_layer(name, wanted) ? find_set(list, name, stored) : NULL;
  if (!set)
    stored[0] = index;
  return set;
}

bool exr_choose_channels(const exr_attr_chlist_t *list, const char *wanted, Raster *raster,
                         int stored[4], Error *error) {
  Line names = {0};
  bool has_chroma = false;
  for (int i = 0; i < list->num_channels; i++) {
    line_add_item(&names, ", ", list->entries[i].name.str);
    has_chroma |= strcmp(list->entries[i].name.str, "RY") == 0;
  }
  const ChannelSet *set = wanted       ? find_named_set(list, wanted, stored)
                          : has_chroma ? NULL
                                       : find_layer(list, stored);
  if (!set && !wanted && list->num_channels != 1)
    return fail(error,
                "its channels are %s; gpunoise reads R, G, B and A, X, Y and Z, Y and A, or a lone "
                "channel; part= chooses one",
                names.text);
  if (!set && !wanted)
    stored[0] = 0;
  raster->channels = set ? (int)strlen(set->letters) : 1;
  raster->grey_and_alpha = set && set->letters[0] == 'Y';
  raster->format_usage = raster->channels == 1 ? USAGE_LINEAR : set->usage;
  return true;
}

static bool is_older_than(const int version[3], int minor, int patch) {
  return version[0] == 3 && (version[1] < minor || (version[1] == minor && version[2] < patch));
}

bool exr_check_dwa(const int version[3], const exr_attr_chlist_entry_t *channel, Error *error) {
  const char *what = NULL;
  if (is_older_than(version, 1, 8))
    what = "DWA compression";
  else if (channel->pixel_type == EXR_PIXEL_FLOAT &&
           (is_older_than(version, 1, 13) || (version[1] == 2 && is_older_than(version, 2, 3))))
    what = "floats with DWA compression";
  else if (layer_length(channel->name.str) > 0 && is_older_than(version, 2, 4))
    what = "layers with DWA compression";
  if (!what)
    return true;
  return fail(
      error,
      "OpenEXR %d.%d.%d cannot read %s; use 3.2.4 or later, or save the file with ZIP or PIZ",
      version[0], version[1], version[2], what);
}
