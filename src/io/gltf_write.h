// What the formats of glTF are assembled from.
#pragma once

#include "io/format.h"
#include "io/mesh.h"

// The numbers of the parts.
enum {
  GLTF_ALBEDO = 1, // These four are PNGs. Only the first must be there.
  GLTF_NORMAL,
  GLTF_ORM,
  GLTF_EMISSIVE,
  GLTF_TERRAIN,  // Of TerrainSample.
  GLTF_COVERAGE, // With alpha, one float: the share that passes its test, or -1 if it is blended.
  GLTF_GEOMETRY, // The .bin beside a .gltf.
};

typedef struct {
  MeshShape shape;
  double cutoff;           // Of a cut-out's alpha.
  double roughness, metal; // If there is no packed map.
} GltfScene;

extern const Format format_gltf_geometry;
