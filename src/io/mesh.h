// The meshes that a material is exported on. They are a unit wide, with +Y up, as in glTF.
#pragma once

#include "base/buffer.h"
#include "base/rect.h"

typedef enum { MESH_PLANE, MESH_SPHERE, MESH_CUBE, MESH_TERRAIN } MeshKind;
#define MESH_NAMES "plane", "sphere", "cube", "terrain"

typedef struct {
  MeshKind kind;
  Size picture;  // Of the maps.
  bool wraps[2]; // Whether they tile across, and down.
  Size grid;     // Of a terrain's samples.
} MeshShape;

// The centre of a cell of a terrain.
typedef struct {
  float height;    // In picture widths.
  float normal[2]; // Towards the picture's right and its top.
} TerrainSample;

typedef struct {
  float position[3], normal[3], tangent[4], uv[2];
} Vertex;

typedef struct {
  Buffer vertices; // Of Vertex.
  Buffer indices;  // Of uint32_t, three for each triangle.
} Mesh;

// Only a terrain has `samples`. The mesh must be zeroed, and needs mesh_free even after a failure.
bool mesh_build(const MeshShape *shape, const TerrainSample *samples, Mesh *mesh, Error *error);
void mesh_free(Mesh *mesh);
