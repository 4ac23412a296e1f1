#include "steps/material/packing.h"

#include <string.h>

#include "steps/tone/formula/formula.h"

static MaterialMap map_of_letter(char letter) {
  return letter == 'o' ? MATERIAL_AO : letter == 'm' ? MATERIAL_METAL : MATERIAL_ROUGHNESS;
}

// Smoothness is the opposite of roughness.
static const Node *convert(Graph *graph, char letter, const Node *values) {
  return letter == 's' ? FORMULA_NODE(graph, "1 - a", {values}) : values;
}

Image pack_maps(Graph *graph, const Image *maps, const char *letters) {
  Image packed = {(int)strlen(letters),
                  .meaning = {.reason = "it is a material's packed map", .packing = letters}};
  for (int i = 0; i < packed.channels; i++) {
    const MaterialMap map = map_of_letter(letters[i]);
    const Node *values =
        maps[map].channels > 0 ? maps[map].nodes[0] : constant_node(graph, material_default(map));
    packed.nodes[i] =
        letters[i] == '-' ? constant_node(graph, 0) : convert(graph, letters[i], values);
  }
  return packed;
}

void unpack_maps(Graph *graph, Image packed, const char *letters, Image *maps) {
  for (int i = 0; letters[i] && (i < 3 || packed.channels == 4); i++) {
    Image *map = &maps[map_of_letter(letters[i])];
    if (letters[i] != '-' && map->channels == 0)
      *map = grey_image(convert(graph, letters[i], channel_image(graph, packed, i).nodes[0]));
  }
}
