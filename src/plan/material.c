#include "plan/material.h"

#include <string.h>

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
                 {.reason = "it is a material's packed map"}};
}

Image material_emissive(Graph *graph, const Material *material) {
  const Image emissive = material->maps[MATERIAL_EMISSIVE];
  const Node *black = constant_node(graph, 0);
  return emissive.channels > 0 ? emissive : (Image){3, {black, black, black}, {USAGE_COLOUR}};
}

bool follow_material_field(Graph *graph, const char *name, Image *image) {
  static const char *const stored[] = {"height", "normal", "ao", "roughness", "metal"};
  for (int map = 0; map < COUNT(stored); map++)
    if (strcmp(name, stored[map]) == 0) {
      *image = image->material->maps[map];
      return true;
    }
  if (strcmp(name, "albedo") == 0)
    *image = material_albedo(*image);
  else if (strcmp(name, "emissive") == 0)
    *image = material_emissive(graph, image->material);
  else if (strcmp(name, "orm") == 0)
    *image = material_orm(*image);
  else if (strcmp(name, "relief") == 0)
    *image = grey_image(constant_node(graph, image->material->relief));
  else
    return false;
  return true;
}
