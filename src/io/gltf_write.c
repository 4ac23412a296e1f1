// Writes glTF 2.0: one mesh with one material. A .glb holds everything, and a .gltf refers to files
// beside it.
#include "io/gltf_write.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/json.h"

// glTF takes these numbers from OpenGL.
enum {
  TYPE_UINT = 5125,
  TYPE_FLOAT = 5126,
  FILTER_LINEAR = 9729,
  FILTER_TRILINEAR = 9987,
  WRAP_REPEAT = 10497,
  WRAP_CLAMP = 33071,
  TARGET_VERTICES = 34962,
  TARGET_INDICES = 34963,
};

enum { VERTEX_VIEW, INDEX_VIEW, MOST_VIEWS = 2 + GLTF_EMISSIVE };

typedef struct {
  const GltfScene *scene;
  const Part *parts;
  bool embeds;
  Mesh mesh;
  Content views[MOST_VIEWS]; // The pieces of the buffer. Each is padded to a multiple of 4 bytes.
  int view_count;
  size_t buffer_size;
  cJSON *root;
} Gltf;

static size_t padded(size_t size) {
  return (size + 3) & ~(size_t)3;
}

// ---- The JSON ----

// Appends an object to an array of the parent, and makes the array if there is none.
static cJSON *add_item(cJSON *parent, const char *key) {
  cJSON *list = cJSON_GetObjectItemCaseSensitive(parent, key), *item = cJSON_CreateObject();
  if (cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(parent, key), item))
    return item;
  cJSON_Delete(item);
  return NULL;
}

static void add_floats(cJSON *object, const char *key, const float *values, int count) {
  cJSON *list = cJSON_AddArrayToObject(object, key);
  for (int i = 0; i < count; i++)
    json_append(list, cJSON_CreateNumber(values[i]));
}

// Percent-encodes the file's name, as RFC 3986 defines it.
static void add_uri(cJSON *object, const char *path) {
  char uri[3 * LONGEST_PATH] = "", *end = uri;
  for (const char *next = path_name(path); *next && end + 4 < uri + sizeof uri; next++) {
    const bool is_plain =
        strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~", *next);
    end += snprintf(end, 4, is_plain ? "%c" : "%%%02X", (unsigned char)*next);
  }
  json_add_text(object, "uri", uri);
}

static cJSON *add_view(Gltf *gltf, Content bytes) {
  cJSON *view = add_item(gltf->root, "bufferViews");
  cJSON_AddNumberToObject(view, "buffer", 0);
  cJSON_AddNumberToObject(view, "byteOffset", (double)gltf->buffer_size);
  cJSON_AddNumberToObject(view, "byteLength", (double)bytes.size);
  gltf->views[gltf->view_count++] = bytes;
  gltf->buffer_size += padded(bytes.size);
  return view;
}

static cJSON *add_accessor(Gltf *gltf, int view, size_t offset, const char *type, size_t count) {
  cJSON *accessor = add_item(gltf->root, "accessors");
  cJSON_AddNumberToObject(accessor, "bufferView", view);
  cJSON_AddNumberToObject(accessor, "byteOffset", (double)offset);
  cJSON_AddNumberToObject(accessor, "componentType", view == INDEX_VIEW ? TYPE_UINT : TYPE_FLOAT);
  cJSON_AddNumberToObject(accessor, "count", (double)count);
  json_add_text(accessor, "type", type);
  return accessor;
}

static void add_bounds(cJSON *accessor, const Vertex *vertices, size_t count) {
  float least[] = {INFINITY, INFINITY, INFINITY}, most[] = {-INFINITY, -INFINITY, -INFINITY};
  for (const Vertex *vertex = vertices; vertex < vertices + count; vertex++)
    for (int i = 0; i < 3; i++) {
      least[i] = fminf(least[i], vertex->position[i]);
      most[i] = fmaxf(most[i], vertex->position[i]);
    }
  add_floats(accessor, "min", least, 3);
  add_floats(accessor, "max", most, 3);
}

static void add_mesh(Gltf *gltf, const char *name) {
  static const struct {
    const char *name, *type;
    size_t offset;
  } attributes[] = {{"POSITION", "VEC3", offsetof(Vertex, position)},
                    {"NORMAL", "VEC3", offsetof(Vertex, normal)},
                    {"TANGENT", "VEC4", offsetof(Vertex, tangent)},
                    {"TEXCOORD_0", "VEC2", offsetof(Vertex, uv)}};
  const Buffer vertices = gltf->mesh.vertices, indices = gltf->mesh.indices;
  cJSON *view = add_view(gltf, (Content){vertices.data, vertices.size});
  cJSON_AddNumberToObject(view, "byteStride", sizeof(Vertex));
  cJSON_AddNumberToObject(view, "target", TARGET_VERTICES);
  cJSON_AddNumberToObject(add_view(gltf, (Content){indices.data, indices.size}), "target",
                          TARGET_INDICES);

  cJSON *mesh = add_item(gltf->root, "meshes"), *primitive = add_item(mesh, "primitives");
  cJSON *numbers = cJSON_AddObjectToObject(primitive, "attributes");
  const size_t count = vertices.size / sizeof(Vertex);
  for (int i = 0; i < COUNT(attributes); i++) {
    cJSON *accessor =
        add_accessor(gltf, VERTEX_VIEW, attributes[i].offset, attributes[i].type, count);
    if (i == 0)
      add_bounds(accessor, (const Vertex *)vertices.data, count);
    cJSON_AddNumberToObject(numbers, attributes[i].name, i);
  }
  add_accessor(gltf, INDEX_VIEW, 0, "SCALAR", indices.size / sizeof(uint32_t));
  cJSON_AddNumberToObject(primitive, "indices", COUNT(attributes));
  cJSON_AddNumberToObject(primitive, "material", 0);
  json_add_text(mesh, "name", name);
}

// Adds an image and a texture for each map that is there. `numbers` gets their indices.
static void add_textures(Gltf *gltf, int numbers[GLTF_EMISSIVE + 1]) {
  static const char *const names[] = {NULL, "albedo", "normal", "orm", "emissive"};
  const MeshShape *shape = &gltf->scene->shape;
  cJSON *sampler = add_item(gltf->root, "samplers");
  cJSON_AddNumberToObject(sampler, "magFilter", FILTER_LINEAR);
  cJSON_AddNumberToObject(sampler, "minFilter", FILTER_TRILINEAR);
  cJSON_AddNumberToObject(sampler, "wrapS",
                          shape->wraps[0] || shape->kind == MESH_SPHERE ? WRAP_REPEAT : WRAP_CLAMP);
  cJSON_AddNumberToObject(sampler, "wrapT",
                          shape->wraps[1] && shape->kind != MESH_SPHERE ? WRAP_REPEAT : WRAP_CLAMP);
  for (int map = GLTF_ALBEDO, count = 0; map <= GLTF_EMISSIVE; map++) {
    if (!gltf->parts[map].path)
      continue;
    cJSON *image = add_item(gltf->root, "images"), *texture = add_item(gltf->root, "textures");
    json_add_text(image, "name", names[map]);
    json_add_text(image, "mimeType", "image/png");
    if (gltf->embeds) {
      cJSON_AddNumberToObject(image, "bufferView", gltf->view_count);
      add_view(gltf, gltf->parts[map].bytes);
    } else {
      add_uri(image, gltf->parts[map].path);
    }
    cJSON_AddNumberToObject(texture, "sampler", 0);
    cJSON_AddNumberToObject(texture, "source", count);
    numbers[map] = count++;
  }
}

static void add_alpha_mode(const Gltf *gltf, cJSON *material) {
  const Content coverage = gltf->parts[GLTF_COVERAGE].bytes;
  if (coverage.size < sizeof(float))
    return;
  const bool is_cut_out = *(const float *)coverage.data >= 0;
  json_add_text(material, "alphaMode", is_cut_out ? "MASK" : "BLEND");
  if (is_cut_out)
    cJSON_AddNumberToObject(material, "alphaCutoff", gltf->scene->cutoff);
  cJSON_AddTrueToObject(material, "doubleSided");
}

static void add_material(Gltf *gltf, const char *name) {
  int numbers[GLTF_EMISSIVE + 1] = {0};
  add_textures(gltf, numbers);
  cJSON *material = add_item(gltf->root, "materials");
  cJSON *surface = cJSON_AddObjectToObject(material, "pbrMetallicRoughness");
  const struct {
    cJSON *owner;
    const char *key;
    int map;
  } uses[] = {{surface, "baseColorTexture", GLTF_ALBEDO},
              {surface, "metallicRoughnessTexture", GLTF_ORM},
              {material, "normalTexture", GLTF_NORMAL},
              {material, "occlusionTexture", GLTF_ORM},
              {material, "emissiveTexture", GLTF_EMISSIVE}};
  for (int i = 0; i < COUNT(uses); i++)
    if (gltf->parts[uses[i].map].path)
      cJSON_AddNumberToObject(cJSON_AddObjectToObject(uses[i].owner, uses[i].key), "index",
                              numbers[uses[i].map]);
  if (!gltf->parts[GLTF_ORM].path) {
    cJSON_AddNumberToObject(surface, "roughnessFactor", gltf->scene->roughness);
    cJSON_AddNumberToObject(surface, "metallicFactor", gltf->scene->metal);
  }
  if (gltf->parts[GLTF_EMISSIVE].path)
    add_floats(material, "emissiveFactor", (const float[]){1, 1, 1}, 3);
  add_alpha_mode(gltf, material);
  json_add_text(material, "name", name);
}

// The node, the mesh and the material are named after the file.
static bool describe(Gltf *gltf, const char *path, Text *json, Error *error) {
  const char *file = path_name(path);
  Line name = {0};
  line_add(&name, "%.*s", (int)(path_extension(file) - file), file);
  cJSON *root = gltf->root = json_new_object(), *asset = cJSON_AddObjectToObject(root, "asset");
  json_add_text(asset, "version", "2.0");
  json_add_text(asset, "generator", "gpunoise");
  cJSON_AddNumberToObject(root, "scene", 0);
  add_floats(add_item(root, "scenes"), "nodes", &(const float){0}, 1);
  cJSON *node = add_item(root, "nodes");
  json_add_text(node, "name", name.text);
  cJSON_AddNumberToObject(node, "mesh", 0);
  add_mesh(gltf, name.text);
  add_material(gltf, name.text);
  cJSON *buffer = add_item(root, "buffers");
  cJSON_AddNumberToObject(buffer, "byteLength", (double)gltf->buffer_size);
  if (!gltf->embeds)
    add_uri(buffer, gltf->parts[GLTF_GEOMETRY].path);
  json_add_line(json, root);
  return !json->failed || fail_memory(error);
}

// ---- The files ----

static bool write_padded(Stream *stream, Content bytes, const char *padding, Error *error) {
  return stream_write(stream, bytes.data, bytes.size, error) &&
         stream_write(stream, padding, padded(bytes.size) - bytes.size, error);
}

static bool write_chunks(Stream *stream, const Gltf *gltf, Content json, Error *error) {
  enum {
    GLTF_MAGIC = 0x46546C67,
    JSON_CHUNK = 0x4E4F534A,
    BINARY_CHUNK = 0x004E4942,
    HEADER_BYTES = 28
  };
  const uint64_t size = (uint64_t)HEADER_BYTES + padded(json.size) + gltf->buffer_size;
  if (size > UINT32_MAX)
    return fail(error, "cannot write %s: a .glb has under 4 GiB; write a .gltf", stream->path);
  const uint32_t start[] = {GLTF_MAGIC, 2, (uint32_t)size, (uint32_t)padded(json.size), JSON_CHUNK};
  const uint32_t middle[] = {(uint32_t)gltf->buffer_size, BINARY_CHUNK};
  bool good = stream_write(stream, start, sizeof start, error) &&
              write_padded(stream, json, "   ", error) &&
              stream_write(stream, middle, sizeof middle, error);
  for (int i = 0; good && i < gltf->view_count; i++)
    good = write_padded(stream, gltf->views[i], "\0\0\0", error);
  return good;
}

static bool build_mesh(const GltfScene *scene, const Part *parts, Mesh *mesh, Error *error) {
  return mesh_build(&scene->shape, (const TerrainSample *)parts[GLTF_TERRAIN].bytes.data, mesh,
                    error);
}

static bool assemble_scene(Stream *stream, const void *description, const Part parts[MAX_PARTS],
                           Error *error) {
  Gltf gltf = {description, parts, .embeds = !parts[GLTF_GEOMETRY].path};
  Text json = {0};
  const bool good =
      build_mesh(description, parts, &gltf.mesh, error) &&
      describe(&gltf, stream->path, &json, error) &&
      (gltf.embeds
           ? write_chunks(stream, &gltf, (Content){json.buffer.data, json.buffer.size}, error)
           : stream_write(stream, json.buffer.data, json.buffer.size, error));
  buffer_free(&json.buffer);
  mesh_free(&gltf.mesh);
  return good;
}

static bool assemble_geometry(Stream *stream, const void *description, const Part parts[MAX_PARTS],
                              Error *error) {
  Mesh mesh = {0};
  const bool good = build_mesh(description, parts, &mesh, error) &&
                    stream_write(stream, mesh.vertices.data, mesh.vertices.size, error) &&
                    stream_write(stream, mesh.indices.data, mesh.indices.size, error);
  mesh_free(&mesh);
  return good;
}

const Format format_glb = {
    .extension = "glb",
    .summary = "glTF 2.0 in one file: the material on a mesh",
    .depths = {8, 16},
    .assemble = assemble_scene,
};

const Format format_gltf = {
    .extension = "gltf",
    .summary = "The same as JSON, with its geometry and its PNGs beside it",
    .depths = {8, 16},
    .assemble = assemble_scene,
};

const Format format_gltf_geometry = {.extension = "bin", .assemble = assemble_geometry};
