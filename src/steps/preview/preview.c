// --preview
#include "plan/material.h"
#include "steps/material/normals.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"
#include "steps/tone/meaning.h"

#include "steps/preview/scenes.h"

#define FARTHEST 100 // The limit of a camera's coordinates. Floats resolve a texel up to here.

typedef struct {
  bool given;
  vec4 point; // In the world space of shaders/preview/lib/params.glsl.
} Place;

typedef struct {
  int scene, green;
  const char *height, *normal, *orm;
  double relief, haze, zoom;
  Sun sun;
  Place camera, target;
  int64_t samples, bounces;
} Options;

// ---- The sun and the camera ----

static bool parse_place(const Param *param, const char *text, void *value) {
  (void)param;
  double x, y, height;
  if (!read_real(&text, -FARTHEST, FARTHEST, &x) || !read_mark(&text, ',') ||
      !read_real(&text, -FARTHEST, FARTHEST, &y) || !read_mark(&text, ',') ||
      !read_real(&text, 0, FARTHEST, &height) || *text)
    return false;
  *(Place *)value = (Place){true, {(float)x, (float)height, (float)y}};
  return true;
}

static void describe_place(const Param *param, Line *line) {
  (void)param;
  line_add(line, "three numbers with commas between them, within %d of 0, the last not negative",
           FARTHEST);
}

static const ParamType param_place = {sizeof(Place), parse_place, describe_place};

// ---- Warnings about implausible maps ----

#define OVERSHOOT 0.1   // Filters and formulas may exceed 0..1 by this much without a warning.
#define LEAST_BLUE 0.55 // The mean of a normal map whose normals all lean by 84 degrees.

typedef struct {
  const char *title;
  bool is_normal;
} MapCheck;

static bool examine(const Node *node, const Summary *summaries, Line *warning, Error *error) {
  (void)error;
  const MapCheck *map = node->data;
  const Summary all = merge_summaries(node, summaries);
  const char *step = node->step->label;
  if (all.count < size_area(node->size) * (double)node->reads.count * node->input_count)
    line_add(warning, "%s: %s has NaN, which is shown as black, flat or rough", step, map->title);
  else if (all.min < -OVERSHOOT || all.max > 1 + OVERSHOOT)
    line_add(warning, "%s: %s runs from %g to %g, and is clamped to 0..1; --levels can fit it in",
             step, map->title, all.min, all.max);
  else if (map->is_normal && summaries[2].mean < LEAST_BLUE)
    line_add(warning,
             "%s: %s has a mean blue of %.2f, where tangent-space normals have nearly 1; "
             "--normal-map makes those from a height",
             step, map->title, summaries[2].mean);
  return true;
}

// Adds a reduction that examines the map. It runs after the check `before`, which may be NULL.
static const Node *check_map(Graph *graph, MapCheck check, Image map, const Node *before) {
  static const Kernel kernel = {
      .name = "check map", .kind = NODE_REDUCE, .moments = true, .examine = examine};
  const Node node = {&kernel, .data = graph_copy(graph, &check, sizeof check),
                     .measurement = before};
  map.channels = colour_channels(map);
  return add_reduction(graph, node, map);
}

// ---- The step ----

// The maps of a view. One that is absent has no channels.
typedef struct {
  Image colour, heights, normal, orm, emissive;
  const Node *opacity; // NULL if it is opaque.
  double relief;       // AUTO unless a key or a material gives it.
} Maps;

// Land that does not tile would have a wall between its copies, so it is mirrored. The other scenes
// are meant to show such a seam.
static bool is_mirrored(const Picture *picture, const Options *options, const Maps *maps) {
  return options->scene == TERRAIN &&
         (!picture->seamless || node_ends_anywhere(maps->heights.nodes[0]));
}

static Scene make_scene(const Picture *picture, const Options *options, const Maps *maps) {
  Scene scene = usual_preview(options->scene).scene;
  scene.mirrors = is_mirrored(picture, options, maps);
  if (options->sun.shines)
    scene.sun = towards_sun(options->sun);
  else if (options->sun.given)
    scene.lighting = LIGHTING_EVEN;
  scene.eye = options->camera.given ? options->camera.point : scene.eye;
  scene.target = options->target.given ? options->target.point : scene.target;
  scene.zoom = options->zoom == AUTO ? scene.zoom : (float)options->zoom;
  scene.haze = options->haze == AUTO ? scene.haze : (float)options->haze;
  scene.relief = maps->heights.channels == 0 ? 0
                 : maps->relief == AUTO      ? scene.relief
                                             : (float)maps->relief;
  scene.samples = (int)options->samples;
  scene.bounces =
      (int)(options->scene == SPHERES ? options->bounces : smaller(options->bounces, 1));
  return scene;
}

static bool check_keys(const Options *options, const Maps *maps, const Scene *scene, Error *error) {
  const vec4 eye = scene->eye, target = scene->target;
  if (options->haze != AUTO && options->scene != TERRAIN)
    return refuse(error, "haze= is for the terrain scene");
  if (hypotf(hypotf(eye.x - target.x, eye.z - target.z), eye.y - target.y) < 1e-4f)
    return refuse(error, "the camera is at its target; move camera= or target=");
  if (options->relief != AUTO && maps->heights.channels == 0)
    return refuse(error, "relief= needs height=");
  if (options->green == GREEN_DOWN && !options->normal)
    return refuse(error, "y=down needs normal=");
  if (options->scene == SPHERES && options->height && options->normal)
    return refuse(error, "the spheres are bumped by height= or by normal=; leave one out");
  return true;
}

// `advice` says how to make such a map.
static bool take_colour_map(Plan *plan, const char *key, const char *name, const char *advice,
                            Image *map, Error *error) {
  if (!plan_take_image(plan, name, map, error))
    return false;
  if (!plan->dry_run && is_grey(*map))
    return refuse(error, "%s=%s is a grey image; %s", key, name, advice);
  return true;
}

// A key's height or relief would not agree with the material's normals, so it replaces them too.
static Maps maps_of_material(const Options *options, Image image) {
  const Material *material = image.material;
  const bool keeps_normals =
      !options->height && (options->relief == AUTO || material->has_own_normal);
  return (Maps){material_albedo(image),
                material->maps[MATERIAL_HEIGHT],
                keeps_normals ? material->maps[MATERIAL_NORMAL] : (Image){0},
                material_orm(image),
                material->maps[MATERIAL_EMISSIVE],
                has_transparency(image) ? image.nodes[3] : NULL,
                material->relief};
}

static Maps maps_of_image(Graph *graph, const Options *options, Image image) {
  return (Maps){
      image, options->scene == TERRAIN ? image : (Image){0},
      .orm = {3,
              {constant_node(graph, 1), constant_node(graph, usual_roughness(options->scene)),
               constant_node(graph, 0)}},
      .relief = AUTO};
}

static bool take_keys(Plan *plan, const Options *options, Maps *maps, Error *error) {
  if ((options->height && !plan_take_image(plan, options->height, &maps->heights, error)) ||
      (options->orm &&
       !take_colour_map(plan, "orm", options->orm,
                        "--pack OCCLUSION,ROUGHNESS,METAL makes the map, from names or numbers",
                        &maps->orm, error)) ||
      (options->normal &&
       !take_colour_map(plan, "normal", options->normal,
                        "give a height as height=, or make normals of it with --normal-map",
                        &maps->normal, error)))
    return false;
  if (options->relief != AUTO)
    maps->relief = options->relief;
  if (options->green && options->normal)
    maps->normal.meaning.green_down = options->green == GREEN_DOWN;
  return true;
}

// Checks the colour of an image that is no material, and each map that a key names. Returns the
// last check, or NULL.
static const Node *check_maps(Graph *graph, const Options *options, const Maps *maps,
                              bool is_material) {
  const Node *check =
      is_material ? NULL : check_map(graph, (MapCheck){"the colour"}, maps->colour, NULL);
  if (options->height)
    check = check_map(graph, (MapCheck){"the height"}, maps->heights, check);
  if (options->orm)
    check = check_map(graph, (MapCheck){"the orm= map"}, maps->orm, check);
  if (options->normal)
    check = check_map(graph, (MapCheck){"the normal= map", .is_normal = true}, maps->normal, check);
  return check;
}

static void add_map(Node *node, Image map) {
  for (int i = 0; i < 3; i++)
    add_input(node, colour_node(map, i));
}

// See pack_emission.
static const Node *emission_node(Graph *graph, Image emissive) {
  Term packed = {0};
  for (int i = 0; i < emissive.channels; i++)
    packed = FORMULA_TERM(graph, "256 * a + floor(255 * clamp(b, 0, 1) + 0.5)", packed,
                          {emissive.nodes[i]});
  return term_node(graph, packed);
}

// In the order that render.h gives.
static void add_inputs(Graph *graph, Node *node, Maps maps, const Preview *preview) {
  add_map(node, maps.colour);
  add_input(node,
            maps.heights.channels > 0 ? luma_node(graph, maps.heights) : maps.colour.nodes[0]);
  add_map(node, maps.orm);
  maps.normal.meaning.usage = USAGE_NORMAL;
  if (maps.normal.channels > 1)
    point_green(graph, &maps.normal, false);
  if (preview->has_normals)
    add_map(node, maps.normal);
  if (preview->has_glow) {
    add_input(node, emission_node(graph, maps.emissive));
    add_input(node, maps.opacity ? maps.opacity : constant_node(graph, 1));
  }
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  static const Kernel kernel = {.name = "preview",
                                .kind = NODE_GATHER,
                                .cost = 500,
                                .makes_new_values = true,
                                .algorithm = preview_render,
                                .needs = NEEDS_OPENGL};
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  plan_take_current_image(plan);
  Maps maps =
      image->material ? maps_of_material(options, *image) : maps_of_image(graph, options, *image);
  if (!take_keys(plan, options, &maps, error))
    return false;
  const Scene scene = make_scene(&graph->picture, options, &maps);
  const Preview preview = {scene, usual_preview(options->scene).shader,
                           scene.mirrors ? SAMPLING_CLAMPED : picture_sampling(&graph->picture),
                           maps.normal.channels > 0, maps.emissive.channels > 0 || maps.opacity};
  if (!check_keys(options, &maps, &preview.scene, error))
    return false;
  convert_light(graph, &maps.colour, USAGE_COLOUR);
  repair_normals(graph, &maps.normal);
  Node node = {&kernel, .data = graph_copy(graph, &preview, sizeof preview), .channels = 4,
               .gpu_scratch = (preview.has_glow ? 4 : 3) * PREVIEW_TEXTURE_BYTES, .bound = 1};
  // A rendered view does not tile. With --no-seamless, nothing is known of what lies around it.
  node.lineage.edges[0] = node.lineage.edges[1] =
      graph->picture.seamless ? EDGES_END : EDGES_CONTINUE;
  const Node *check = check_maps(graph, options, &maps, image->material);
  add_inputs(graph, &node, maps, &preview);
  const ImageField *fields = image->fields;
  *image = split_channels(graph, graph_add(graph, node), 3, check);
  image->meaning.usage = USAGE_COLOUR;
  image->fields = fields;
  return true;
}

#define AT(field) offsetof(Options, field)

static const Param keys[] = {
    {"height", &param_name, AT(height), .placeholder = "NAME",
     .help = "The spheres' bump, or the shape of the plane or the land",
     .hint = "here it names an image, whose scale is relief="},
    {"normal", &param_name, AT(normal), .placeholder = "NAME",
     .help = "Tangent-space normals, which shade in place of the height's slopes"},
    {"y", &param_choice, AT(green), CHOICES(GREEN_CHOICES), .fallback = "auto",
     .help = "Where their green points; auto is up, unless the image knows"},
    {"orm", &param_name, AT(orm), .placeholder = "NAME",
     .help = "Occlusion, roughness and metalness; else 1, 0.5 (terrain 0.9) and 0"},
    {"relief", &param_widths, AT(relief), 0, 1, .fallback = "auto", .placeholder = "HEIGHT",
     .help = "How high the value 1 stands; auto is a material's own, or 0.05 for spheres, 0.16 for "
             "terrain and 0.02 for plane"},
    {"haze", &param_real, AT(haze), 0, 10, .fallback = "auto", .placeholder = "AMOUNT",
     .help = "Terrain: 0 is clear air and 2 a misty day; auto is 0.5"},
    {"sun", &param_sun, AT(sun), .placeholder = "AZIMUTH,ELEVATION",
     .help = "Degrees clockwise from the top of the picture, and above it; none gives an even "
             "white light"},
    {"camera", &param_place, AT(camera), .placeholder = "X,Y,HEIGHT",
     .help = "Where the camera stands: across, down and above the picture, in its widths"},
    {"target", &param_place, AT(target), .placeholder = "X,Y,HEIGHT",
     .help = "The point that it looks at"},
    {"zoom", &param_real, AT(zoom), 0.1, 100, .fallback = "auto", .placeholder = "LENGTH",
     .help = "The focal length, in shorter sides of the view; auto is 1.7 for spheres, 1.05 for "
             "terrain and 1.2 for plane"},
    {"samples", &param_integer, AT(samples), 1, 64, .fallback = "4", .placeholder = "N",
     .help = "Rays for each pixel"},
    {"bounces", &param_integer, AT(bounces), 0, 16, .fallback = "2", .placeholder = "N",
     .help = "Reflections for each ray; the plane and the terrain follow one at most"},
    {0}};

const Step step_preview = {
    .name = "preview",
    .role = STEP_BUILDER,
    .summary = "A ray-traced look at the current image or material",
    .details =
        "spheres shows it as a material, on spheres over a floor tiled with it, and plane shows "
        "how it repeats. terrain shows it as a sunlit landscape, whose heights are its own luma "
        "unless height= names them. A material brings its own maps and relief, with emission and "
        "opacity, and keys replace them. The shading is physically based, as in glTF. Colours are "
        "taken as sRGB, lit in linear light, and written as sRGB. It needs OpenGL.",
    .example =
        "--frequency 3 --normalize --as h --ramp terrain --preview terrain height=h -o view.png",
    .main = {"scene", &param_choice, AT(scene), CHOICES(SCENE_NAMES), .fallback = "spheres",
             .help = "What to show"},
    .keys = keys,
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
