// Each mesh is one or more grids of vertices. Along a grid's rows, u grows in the direction of the
// tangent. Normal × tangent points up the picture.
#include "io/mesh.h"

#include <math.h>

#include "base/exact.h"

enum { SPHERE_RINGS = 48 };

static bool add_vertex(Mesh *mesh, Vertex vertex, Error *error) {
  return buffer_append(&mesh->vertices, &vertex, sizeof vertex, error);
}

// Joins the last `columns` × `rows` vertices.
static bool add_triangles(Mesh *mesh, int64_t columns, int64_t rows, Error *error) {
  const int64_t first = (int64_t)(mesh->vertices.size / sizeof(Vertex)) - columns * rows;
  for (int64_t y = 0; y + 1 < rows; y++)
    for (int64_t x = 0; x + 1 < columns; x++) {
      const uint32_t own = (uint32_t)(first + y * columns + x), below = own + (uint32_t)columns;
      const uint32_t corners[] = {own, below, own + 1, own + 1, below, below + 1};
      if (!buffer_append(&mesh->indices, corners, sizeof corners, error))
        return false;
    }
  return true;
}

// ---- Planes and cubes ----

typedef struct {
  float normal[3], right[3], down[3];
} Face;

static const Face faces[] = {
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},    {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}}};

// The face is `length` long down the picture, and lies `offset` from the origin.
static bool add_face(Mesh *mesh, const Face *face, float length, float offset, Error *error) {
  for (int corner = 0; corner < 4; corner++) {
    Vertex vertex = {.tangent[3] = 1, .uv = {(float)(corner & 1), (float)(corner >> 1)}};
    for (int i = 0; i < 3; i++) {
      vertex.position[i] = offset * face->normal[i] + (vertex.uv[0] - 0.5f) * face->right[i] +
                           (vertex.uv[1] - 0.5f) * length * face->down[i];
      vertex.normal[i] = face->normal[i];
      vertex.tangent[i] = face->right[i];
    }
    if (!add_vertex(mesh, vertex, error))
      return false;
  }
  return add_triangles(mesh, 2, 2, error);
}

// ---- Spheres ----

// A panorama goes round once. Any narrower picture is repeated, so that it keeps about its shape.
static bool add_sphere(Mesh *mesh, Size picture, Error *error) {
  const int64_t repeats = larger((4 * picture.height + picture.width) / (2 * picture.width), 1);
  for (int y = 0; y <= SPHERE_RINGS; y++)
    for (int x = 0; x <= 2 * SPHERE_RINGS; x++) {
      const double u = x / (2.0 * SPHERE_RINGS), v = (double)y / SPHERE_RINGS;
      const Turn east = exact_turn(360 * u - 180), south = exact_turn(180 * v);
      const float normal[] = {(float)(south.sine * east.sine), (float)south.cosine,
                              (float)(south.sine * east.cosine)};
      const Vertex vertex = {{normal[0] / 2, normal[1] / 2, normal[2] / 2},
                             {normal[0], normal[1], normal[2]},
                             {(float)east.cosine, 0, (float)-east.sine, 1},
                             {(float)(u * (double)repeats), (float)v}};
      if (!add_vertex(mesh, vertex, error))
        return false;
    }
  return add_triangles(mesh, 2 * SPHERE_RINGS + 1, SPHERE_RINGS + 1, error);
}

// ---- Terrains ----

// A terrain has a vertex at each sample, and a rim of vertices along the picture's edges. Those lie
// halfway between the first and the last sample if the picture tiles, so that copies of it meet.
typedef struct {
  int64_t samples[2];
  float place;
} Post;

static Post find_post(int64_t index, int64_t count, bool wraps) {
  const int64_t nearest = clamp(index - 1, 0, count - 1);
  if (nearest == index - 1)
    return (Post){{nearest, nearest}, (float)(((double)nearest + 0.5) / (double)count)};
  return (Post){{wraps ? 0 : nearest, wraps ? count - 1 : nearest}, index > 0 ? 1 : 0};
}

static Vertex terrain_vertex(const MeshShape *shape, const TerrainSample *samples, Post across,
                             Post down, float length) {
  double height = 0, right = 0, up = 0;
  for (int i = 0; i < 4; i++) {
    const TerrainSample *sample =
        &samples[down.samples[i >> 1] * shape->grid.width + across.samples[i & 1]];
    height += sample->height / 4.0;
    right += sample->normal[0] / 4.0;
    up += sample->normal[1] / 4.0;
  }
  const double out = sqrt(fmax(1 - right * right - up * up, 1e-6));
  const double size = sqrt(right * right + up * up + out * out),
               level = sqrt(right * right + out * out);
  return (Vertex){{across.place - 0.5f, (float)height, (down.place - 0.5f) * length},
                  {(float)(right / size), (float)(out / size), (float)(-up / size)},
                  {(float)(out / level), (float)(-right / level), 0, 1},
                  {across.place, down.place}};
}

static bool add_terrain(Mesh *mesh, const MeshShape *shape, const TerrainSample *samples,
                        float length, Error *error) {
  const Size grid = shape->grid;
  for (int64_t y = 0; y < grid.height + 2; y++)
    for (int64_t x = 0; x < grid.width + 2; x++)
      if (!add_vertex(mesh,
                      terrain_vertex(shape, samples, find_post(x, grid.width, shape->wraps[0]),
                                     find_post(y, grid.height, shape->wraps[1]), length),
                      error))
        return false;
  return add_triangles(mesh, grid.width + 2, grid.height + 2, error);
}

bool mesh_build(const MeshShape *shape, const TerrainSample *samples, Mesh *mesh, Error *error) {
  const float length = (float)((double)shape->picture.height / (double)shape->picture.width);
  if (shape->kind == MESH_SPHERE)
    return add_sphere(mesh, shape->picture, error);
  if (shape->kind == MESH_TERRAIN)
    return add_terrain(mesh, shape, samples, length, error);
  if (shape->kind == MESH_PLANE)
    return add_face(mesh, faces, length, 0, error);
  for (int i = 0; i < COUNT(faces); i++)
    if (!add_face(mesh, &faces[i], 1, 0.5f, error))
      return false;
  return true;
}

void mesh_free(Mesh *mesh) {
  buffer_free(&mesh->vertices);
  buffer_free(&mesh->indices);
}
