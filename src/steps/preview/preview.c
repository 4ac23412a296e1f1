// --preview
#include "steps/material/normals.h"
#include "steps/steps.h"
#include "steps/terrain/sun.h"
#include "steps/tone/meaning.h"

#include "steps/preview/render.h"

enum { SPHERES, TERRAIN, PLANE };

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

// A scene's defaults, which keys can override.
typedef struct {
  const char *shader;
  int lighting;
  Sun sun;
  vec4 eye, target;
  float zoom, relief, roughness, haze;
} Defaults;

static const Defaults defaults[] = {
    // The relief matches that of a default normal map.
    [SPHERES] = {"preview/preview_spheres.glsl", LIGHTING_STUDIO,
                 .sun = {.azimuth = 245, .elevation = 48}, .eye = {0, 1.25f, 3.2f},
                 .target = {0, 0.3f, 0.2f}, .zoom = 1.7f, .relief = 0.05f, .roughness = 0.5f},
    [TERRAIN] = {"preview/preview_ground.glsl", LIGHTING_DAY,
                 .sun = {.azimuth = 280, .elevation = 23}, .eye = {0.5f, 0.36f, 1.25f},
                 .target = {0.5f, 0.06f, 0.45f}, .zoom = 1.05f, .relief = 0.16f, .roughness = 0.9f,
                 .haze = 0.5f},
    // The sun is ahead and to the left, so that its highlight falls across the far tiles.
    [PLANE] = {"preview/preview_ground.glsl", LIGHTING_STUDIO,
               .sun = {.azimuth = 315, .elevation = 40}, .eye = {0.5f, 1.6f, 2.2f},
               .target = {0.5f, 0, 0.5f}, .zoom = 1.2f, .relief = 0.02f, .roughness = 0.5f},
};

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

static vec4 towards_sun(Sun sun) {
  const double azimuth = sun.azimuth * M_PI / 180, elevation = sun.elevation * M_PI / 180;
  return (vec4){(float)(sin(azimuth) * cos(elevation)), (float)sin(elevation),
                (float)(-cos(azimuth) * cos(elevation))};
}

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

static bool has_relief(const Options *options) {
  return options->height || options->scene == TERRAIN;
}

static Scene make_scene(const Options *options) {
  const Defaults *usual = &defaults[options->scene];
  const bool sunless = options->sun.given && !options->sun.shines;
  Scene scene = {.sun = towards_sun(options->sun.shines ? options->sun : usual->sun),
                 .eye = options->camera.given ? options->camera.point : usual->eye,
                 .target = options->target.given ? options->target.point : usual->target,
                 .zoom = options->zoom == AUTO ? usual->zoom : (float)options->zoom,
                 .haze = options->haze == AUTO ? usual->haze : (float)options->haze,
                 .lighting = sunless ? LIGHTING_EVEN : usual->lighting,
                 .samples = (int)options->samples,
                 .bounces = (int)options->bounces};
  if (has_relief(options))
    scene.relief = options->relief == AUTO ? usual->relief : (float)options->relief;
  if (options->scene != SPHERES)
    scene.bounces = (int)smaller(options->bounces, 1);
  return scene;
}

static bool check_keys(const Options *options, const Scene *scene, Error *error) {
  const vec4 eye = scene->eye, target = scene->target;
  if (options->haze != AUTO && options->scene != TERRAIN)
    return refuse(error, "haze= is for the terrain scene");
  if (hypotf(hypotf(eye.x - target.x, eye.z - target.z), eye.y - target.y) < 1e-4f)
    return refuse(error, "the camera is at its target; move camera= or target=");
  if (options->relief != AUTO && !has_relief(options))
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

static void add_map(Node *node, Image map) {
  for (int i = 0; i < 3; i++)
    add_input(node, colour_node(map, i));
}

// Adds the ORM and normal maps as inputs, after the colour and the height. Also adds a check of
// each map that the command names.
static bool add_other_maps(Plan *plan, const Options *options, Node *node, const Node **check,
                           Error *error) {
  Graph *graph = &plan->graph;
  Image orm = {.channels = 3}, normal;
  if (options->orm) {
    if (!take_colour_map(plan, "orm", options->orm,
                         "--pack OCCLUSION,ROUGHNESS,METAL makes the map, from names or numbers",
                         &orm, error))
      return false;
    *check = check_map(graph, (MapCheck){"the orm= map"}, orm, *check);
  } else {
    const double plain[] = {1, defaults[options->scene].roughness, 0};
    for (int i = 0; i < 3; i++)
      orm.nodes[i] = constant_node(graph, plain[i]);
  }
  add_map(node, orm);
  if (!options->normal)
    return true;
  if (!take_colour_map(plan, "normal", options->normal,
                       "give a height as height=, or make normals of it with --normal-map", &normal,
                       error))
    return false;
  if (options->green)
    normal.meaning.green_down = options->green == GREEN_DOWN;
  repair_normals(graph, &normal);
  *check = check_map(graph, (MapCheck){"the normal= map", .is_normal = true}, normal, *check);
  normal.meaning.usage = USAGE_NORMAL;
  if (normal.channels > 1)
    point_green(graph, &normal, false);
  add_map(node, normal);
  return true;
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
  const Preview preview = {make_scene(options), defaults[options->scene].shader,
                           picture_sampling(&graph->picture)};
  Image heights = *image;
  if (!check_keys(options, &preview.scene, error) ||
      (options->height && !plan_take_image(plan, options->height, &heights, error)))
    return false;

  Node node = {&kernel, .data = graph_copy(graph, &preview, sizeof preview), .channels = 4,
               .gpu_scratch = PREVIEW_BYTES, .bound = 1};
  // A rendered view does not tile. With --no-seamless, nothing is known of what lies around it.
  node.lineage.edges[0] = node.lineage.edges[1] =
      graph->picture.seamless ? EDGES_END : EDGES_CONTINUE;
  convert_light(graph, image, USAGE_COLOUR);
  add_map(&node, *image);
  add_input(&node, has_relief(options) ? luma_node(graph, heights) : image->nodes[0]);
  const Node *check = check_map(graph, (MapCheck){"the colour"}, *image, NULL);
  if (options->height)
    check = check_map(graph, (MapCheck){"the height"}, heights, check);
  if (!add_other_maps(plan, options, &node, &check, error))
    return false;
  *image = split_channels(graph, graph_add(graph, node), 3, check);
  image->meaning.usage = USAGE_COLOUR;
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
     .help = "How high the value 1 stands; auto is 0.05 for spheres, 0.16 for terrain and 0.02 for "
             "plane"},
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
    .role = STEP_FILTER,
    .summary = "A ray-traced look at the current image",
    .details =
        "spheres shows it as a material, on spheres over a floor tiled with it, and plane shows "
        "how it repeats. terrain shows it as a sunlit landscape, whose heights are its own luma "
        "unless height= names them. The shading is physically based, as in glTF. Colours are taken "
        "as sRGB, lit in "
        "linear light, and written as sRGB. It needs OpenGL.",
    .example =
        "--frequency 3 --normalize --as h --ramp terrain --preview terrain height=h -o view.png",
    .main = {"scene", &param_choice, AT(scene), CHOICES("spheres", "terrain", "plane"),
             .fallback = "spheres", .help = "What to show"},
    .keys = keys,
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
