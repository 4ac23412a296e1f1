#include "plan/material.h"

#include <string.h>

enum { FIELD_ALBEDO = MATERIAL_MAPS, FIELD_ORM, FIELD_RELIEF };

const char *const material_fields[] = {"height",   "normal", "ao",  "roughness", "metal",
                                       "emissive", "albedo", "orm", "relief",    NULL};

double material_default(MaterialMap map) {
  return map == MATERIAL_AO ? 1 : map == MATERIAL_ROUGHNESS ? 0.8 : 0;
}

void set_material(Graph *graph, Image *image, const Material *material) {
  image->material = graph_copy(graph, material, sizeof *material);
}

void scale_relief(Graph *graph, Image *image, double factor) {
  if (!image->material)
    return;
  Material scaled = *image->material;
  scaled.relief *= factor;
  set_material(graph, image, &scaled);
}

// A formula such as pow(v, 2) makes an albedo data, but it still means colour.
Image material_albedo(Image image) {
  if (!usage_is_light(image.meaning.usage))
    image.meaning = (Meaning){USAGE_COLOUR, .reason = "it is a material's albedo"};
  image.material = NULL;
  return image;
}

Image material_orm(Image image) {
  const Image *maps = image.material->maps;
  return (Image){3,
                 {maps[MATERIAL_AO].nodes[0], maps[MATERIAL_ROUGHNESS].nodes[0],
                  maps[MATERIAL_METAL].nodes[0]},
                 {.reason = "it is a material's packed map", .packing = "orm"}};
}

Image material_emissive(Graph *graph, const Material *material) {
  const Image emissive = material->maps[MATERIAL_EMISSIVE];
  const Node *black = constant_node(graph, 0);
  return emissive.channels > 0 ? emissive : (Image){3, {black, black, black}, {USAGE_COLOUR}};
}

int find_material_field(const char *name) {
  for (int field = 0; material_fields[field]; field++)
    if (strcmp(name, material_fields[field]) == 0)
      return field;
  return -1;
}

Image material_field(Graph *graph, Image image, int field) {
  switch (field) {
  case MATERIAL_EMISSIVE:
    return material_emissive(graph, image.material);
  case FIELD_ALBEDO:
    return material_albedo(image);
  case FIELD_ORM:
    return material_orm(image);
  case FIELD_RELIEF:
    return grey_image(constant_node(graph, image.material->relief));
  default:
    return image.material->maps[field];
  }
}
