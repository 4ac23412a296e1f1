// A material is a colour image, its albedo, that carries the other maps of a surface. The user
// reads those as fields, such as wall.height.
#pragma once

#include "plan/image.h"

typedef enum {
  MATERIAL_HEIGHT,
  MATERIAL_NORMAL,
  MATERIAL_AO,
  MATERIAL_ROUGHNESS,
  MATERIAL_METAL,
  MATERIAL_EMISSIVE,
  MATERIAL_MAPS,
} MaterialMap;

// The names of those maps, and then of the other fields. Ends with NULL.
extern const char *const material_fields[];

// A material never changes once an image points to it.
typedef struct Material {
  // The normal and emissive maps have three channels, and the others one. Emission is sRGB, and has
  // no channels if the material has none.
  Image maps[MATERIAL_MAPS];
  double relief; // How high the height 1 stands, in picture widths.
  // A map that was not given follows from the height, and is made again if the height is replaced.
  bool has_own_normal, has_own_ao;
} Material;

// A step whose result fails this test has made something else of a material, such as a mask.
static inline bool can_be_albedo(Image image) {
  return image.channels >= 3 && image.meaning.usage != USAGE_NORMAL;
}

// The value of a grey map where nothing gives another.
double material_default(MaterialMap map);

void set_material(Graph *graph, Image *image, const Material *material);

// For a step that enlarges or shrinks the picture by this factor. Does nothing to another image.
void scale_relief(Graph *graph, Image *image, double factor);

// These take an image that is a material. Each result is an image that is not.
Image material_albedo(Image image);
Image material_orm(Image image);

Image material_emissive(Graph *graph, const Material *material); // Black if it has none.

// The index of the name in material_fields, or -1.
int find_material_field(const char *name);

Image material_field(Graph *graph, Image image, int field);
