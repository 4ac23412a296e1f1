#include "steps/files/gltf.h"

#include <string.h>

#include "io/gltf_write.h"
#include "plan/material.h"
#include "steps/files/coverage.h"
#include "steps/files/image_file.h"
#include "steps/files/lay_out.h"
#include "steps/files/maps.h"
#include "steps/files/stored.h"
#include "steps/material/from_height.h"
#include "steps/tone/formula/formula.h"

enum { TERRAIN_SAMPLES = 512 }; // Along its longer side. The normal map has the finer detail.

// A map has no channels if the scene lacks it.
typedef struct {
  Image maps[GLTF_COVERAGE + 1];
  Image heights;
  double relief;
} Parts;

static bool check_keys(const Plan *plan, const OutputOptions *options, const Format *format,
                       Error *error) {
  const Picture *picture = &plan->graph.picture;
  const char *key = options->codec                                      ? "codec="
                    : options->mips != AUTO                             ? "mips="
                    : options->layout                                   ? "layout="
                    : options->columns != AUTO                          ? "columns="
                    : options->keys.usage                               ? "usage="
                    : options->keys.alpha                               ? "alpha="
                    : options->keys.green == GREEN_DOWN                 ? "y=down"
                    : options->encoding.flip && !picture->encoding.flip ? "flip="
                                                                        : NULL;
  if (key)
    return refuse(error, "%s cannot go with a .%s, whose maps are PNGs as glTF defines them", key,
                  format->extension);
  if (options->encoding.depth == 32)
    return refuse(error, "the maps of a .%s are PNGs, whose depth is 8 or 16", format->extension);
  if (picture->slices > 1 || section_count(picture) > 1)
    return refuse(error, "a .%s holds one picture, so it cannot have slices or --tiles",
                  format->extension);
  if (format == &format_gltf && storage_is_stream(plan->job->storage, options->path))
    return refuse(error, "a .gltf has other files beside it, so it needs a name; a .glb does not");
  return true;
}

// ---- The maps ----

// An image that is no material is the colour of a plain surface, and also a terrain's height.
static Parts find_maps(Plan *plan, Image image, MeshKind kind) {
  Graph *graph = &plan->graph;
  if (kind == MESH_TERRAIN && image.units == UNITS_UNKNOWN) // Heights in some unit.
    image.units = UNITS_MEASURED;
  Output plain = {.encoding = {&format_png, 8}, .image = image};
  fit_range(plan, &plain);
  Parts parts = {{[GLTF_ALBEDO] = material_albedo(plain.image)}};
  if (!has_coverage(parts.maps[GLTF_ALBEDO]) || !has_transparency(image))
    parts.maps[GLTF_ALBEDO].channels = colour_channels(image);
  if (image.material) {
    parts.maps[GLTF_NORMAL] = image.material->maps[MATERIAL_NORMAL];
    parts.maps[GLTF_ORM] = material_orm(image);
    parts.maps[GLTF_EMISSIVE] = image.material->maps[MATERIAL_EMISSIVE];
    parts.heights = image.material->maps[MATERIAL_HEIGHT];
    parts.relief = image.material->relief;
  } else if (kind == MESH_TERRAIN) {
    parts.heights = luma_image(graph, plain.image);
    parts.relief = TERRAIN_RELIEF;
    parts.maps[GLTF_NORMAL] = normals_of_height(graph, parts.heights.nodes[0], parts.relief, false);
  }
  point_green(graph, &parts.maps[GLTF_NORMAL], false);
  repair_normals(graph, &parts.maps[GLTF_NORMAL]);
  const Rect region = graph->picture.region;
  for (int map = GLTF_ALBEDO; map <= GLTF_EMISSIVE; map++)
    if (parts.maps[map].channels > 0)
      parts.maps[map] = lay_out_sections(graph, parts.maps[map], region);
  if (parts.heights.channels > 0)
    parts.heights = lay_out_sections(graph, parts.heights, region);
  parts.relief *= (double)graph->picture.size.width / (double)region.width;
  return parts;
}

// The mesh has the broad slopes, so the normal map must hold only what is left. This turns each
// normal into the mesh's tangent frame: with the mesh's normal d, e, f, the tangent is f, 0, -d.
static void subtract_slopes(Graph *graph, Image *normals, Image broad) {
  static const char *const projections[] = {
      "(a * f - c * d) / g", "(b * g * g - e * (a * d + c * f)) / g", "a * d + b * e + c * f"};
  Term terms[7];
  resample_image(graph, &broad, normals->nodes[0]->size, INTERPOLATION_LINEAR);
  for (int i = 0; i < 6; i++)
    terms[i] = FORMULA_TERM(graph, "2 * a - 1", {(i < 3 ? *normals : broad).nodes[i % 3]});
  terms[6] = FORMULA_TERM(graph, "max(hypot(a, b), 0.001)", terms[3], terms[5]);
  for (int i = 0; i < 3; i++)
    normals->nodes[i] =
        FORMULA_NODE(graph, "0.5 + 0.5 * a", formula_term(graph, projections[i], terms));
}

static void add_terrain(Graph *graph, Parts *parts, Size grid) {
  Image broad = parts->maps[GLTF_NORMAL], heights = parts->heights;
  resample_image(graph, &broad, grid, INTERPOLATION_LINEAR);
  resample_image(graph, &heights, grid, INTERPOLATION_LINEAR);
  subtract_slopes(graph, &parts->maps[GLTF_NORMAL], broad);
  Image *samples = &parts->maps[GLTF_TERRAIN];
  *samples = (Image){3,
                     {FORMULA_NODE(graph, "abs(a) < 1e30 ? a * b : 0", {heights.nodes[0]},
                                   {.number = parts->relief})}};
  for (int i = 0; i < 2; i++)
    samples->nodes[1 + i] = FORMULA_NODE(graph, "2 * a - 1", {broad.nodes[i]});
}

// ---- The files ----

// Returns `path` with `ending` in place of its extension, or NULL when out of memory.
static const char *path_with_ending(Graph *graph, const char *path, const char *ending) {
  return arena_format(&graph->arena, "%.*s%s", (int)(path_extension(path) - path), path, ending);
}

static bool add_part(Plan *plan, OutputOptions options, bool embeds, int part, Image image,
                     Error *error) {
  static const char *const endings[] = {NULL,           "_albedo.png",   "_normal.png",
                                        "_orm.png",     "_emissive.png", "_terrain.r32",
                                        "_coverage.r32"};
  const bool is_map = part <= GLTF_EMISSIVE;
  const int depth = options.encoding.depth                   ? options.encoding.depth
                    : plan->graph.picture.encoding.depth > 8 ? DEPTH_HIGH
                                                             : 8;
  options = (OutputOptions){path_with_ending(&plan->graph, options.path, endings[part]),
                            is_map ? (Encoding){&format_png, depth} : (Encoding){&format_r32, 32},
                            .columns = AUTO};
  if (!options.path)
    return fail_memory(error);
  const Output output = {.image = image,
                         .region = size_rect(image.nodes[0]->size),
                         .part = part,
                         .is_embedded = embeds || !is_map};
  return add_file(plan, &options, output, error);
}

static void add_assembly(Graph *graph, const char *path, const Format *format, int part,
                         const GltfScene *scene) {
  graph_add_output(graph, (Output){.sink = SINK_ASSEMBLY,
                                   .path = path,
                                   .encoding = {format, 8},
                                   .image = grey_image(constant_node(graph, 0)),
                                   .part = part,
                                   .description = graph_copy(graph, scene, sizeof *scene)});
}

bool add_gltf(Plan *plan, const OutputOptions *given, Image image, Error *error) {
  const Format *format = given->encoding.format;
  Graph *graph = &plan->graph;
  OutputOptions options = *given;
  // {map} becomes "material", so that one name pattern works with any format.
  if (!check_keys(plan, &options, format, error) ||
      !name_map_file(graph, "material", &options, error))
    return false;
  const MeshKind kind = options.mesh ? (MeshKind)(options.mesh - 1) : MESH_PLANE;
  Parts parts = find_maps(plan, image, kind);
  const Image albedo = parts.maps[GLTF_ALBEDO];
  const Size size = albedo.nodes[0]->size;
  const int wraps =
      wrapping_axes(&graph->picture, (kind == MESH_TERRAIN ? parts.heights : albedo).nodes[0]);
  const Coverage coverage = albedo.channels == 4
                                ? measure_coverage(graph, albedo.nodes[3], options.coverage)
                                : (Coverage){0};
  const GltfScene scene = {{kind,
                            size,
                            {wraps & 1, wraps & 2},
                            wanted_size((OutputSize){.most = TERRAIN_SAMPLES}, size)},
                           coverage.threshold,
                           material_default(MATERIAL_ROUGHNESS),
                           material_default(MATERIAL_METAL)};
  if (kind == MESH_TERRAIN && is_constant_node(parts.heights.nodes[0]) && !plan->dry_run)
    plan_notice(plan, NOTICE_WARNING,
                "the terrain is flat, because the height is the same everywhere; for a heightmap, "
                "use --material height=v");
  if (kind == MESH_TERRAIN)
    add_terrain(graph, &parts, scene.shape.grid);
  if (albedo.channels == 4)
    parts.maps[GLTF_COVERAGE] =
        grey_image(coverage.shares ? coverage.shares : constant_of_size(graph, -1, (Size){1, 1}));
  const Size wanted = wanted_size(options.size, size);
  if (larger(wanted.width, wanted.height) > MAX_SIDE)
    return refuse(error, "size= gives over %d pixels a side", MAX_SIDE);
  for (int part = GLTF_ALBEDO; part <= GLTF_EMISSIVE; part++)
    if (parts.maps[part].channels > 0 && !plan->size_unknown)
      resample_image(graph, &parts.maps[part], wanted, options.interpolation);
  Image *colour = &parts.maps[GLTF_ALBEDO];
  colour->nodes[3] = keep_coverage(graph, colour->nodes[3], coverage);
  for (int part = GLTF_ALBEDO; part <= GLTF_COVERAGE; part++)
    if (parts.maps[part].channels > 0 &&
        !add_part(plan, options, format == &format_glb, part, parts.maps[part], error))
      return false;
  if (format == &format_gltf) {
    const char *path = path_with_ending(graph, options.path, ".bin");
    if (!path)
      return fail_memory(error);
    add_assembly(graph, path, &format_gltf_geometry, GLTF_GEOMETRY, &scene);
  }
  add_assembly(graph, options.path, format, 0, &scene);
  return true;
}
