// --material
#include <string.h>

#include "steps/material/from_height.h"
#include "steps/material/normals.h"
#include "steps/material/texture_set.h"
#include "steps/steps.h"
#include "steps/tone/meaning.h"

#define USUAL_RELIEF 0.01

typedef struct {
  const char *folder, *albedo, *opacity, *orm;
  const char *maps[MATERIAL_MAPS];
  double relief;
  int green;
} Options;

// ---- The keys ----

// `value` may be NULL.
static bool take_map(Plan *plan, Image current, const char *value, Image *map, Error *error) {
  return !value || plan_take_value(plan, plan->frame,
                                   (NamedImage){.image = current, .maker = plan->image_maker},
                                   value, map, error);
}

static bool check_three_channels(const Plan *plan, const char *key, Image map, const char *advice,
                                 Error *error) {
  if (plan->dry_run || map.channels == 0 || !is_grey(map))
    return true;
  return refuse(error, "its %s map is grey; %s", key, advice);
}

// Whether a key asks that the map follow from the height again.
static bool follows_again(const Options *options, MaterialMap map) {
  return (map == MATERIAL_NORMAL || map == MATERIAL_AO) && options->maps[map] &&
         strcmp(options->maps[map], "auto") == 0;
}

static bool take_keys(Plan *plan, const Options *options, Image current, GivenMaps *given,
                      Error *error) {
  Image orm = {0};
  if (!take_map(plan, current, options->albedo, &given->albedo, error) ||
      !take_map(plan, current, options->opacity, &given->opacity, error) ||
      !take_map(plan, current, options->orm, &orm, error) ||
      !check_three_channels(plan, "orm", orm, "give ao=, roughness= or metal=", error))
    return false;
  for (int i = 0; orm.channels > 0 && i < 3; i++)
    given->maps[MATERIAL_AO + i] = channel_image(&plan->graph, orm, i);
  for (MaterialMap map = 0; map < MATERIAL_MAPS; map++)
    if (follows_again(options, map))
      given->maps[map] = (Image){0};
    else if (!take_map(plan, current, options->maps[map], &given->maps[map], error))
      return false;
  // A flat normal map from a file is not grey, since its blue is 1.
  return check_three_channels(plan, "normal", given->maps[MATERIAL_NORMAL],
                              "give a height as height=, and the normals follow", error);
}

// ---- The maps ----

static Image with_three_channels(Image image) {
  return (Image){
      3, {colour_node(image, 0), colour_node(image, 1), colour_node(image, 2)}, image.meaning};
}

// Data is taken to be sRGB already.
static Image as_colour(Graph *graph, Image image) {
  Image colour = with_three_channels(image);
  convert_light(graph, &colour, USAGE_COLOUR);
  if (colour.meaning.usage != USAGE_COLOUR)
    colour.meaning = (Meaning){USAGE_COLOUR, .reason = "it is a material's colour"};
  colour.meaning.independent_alpha = false;
  return colour;
}

static Image conform(Graph *graph, MaterialMap map, Image image) {
  if (map == MATERIAL_EMISSIVE)
    return as_colour(graph, image);
  if (map != MATERIAL_NORMAL)
    return luma_image(graph, image);
  Image normals = with_three_channels(image);
  if (normals.meaning.usage != USAGE_NORMAL)
    normals.meaning = (Meaning){USAGE_NORMAL};
  return normals;
}

static Material plain_material(Graph *graph) {
  Material material = {.relief = USUAL_RELIEF};
  for (MaterialMap map = 0; map < MATERIAL_MAPS; map++)
    if (map != MATERIAL_NORMAL && map != MATERIAL_EMISSIVE)
      material.maps[map] = grey_image(constant_node(graph, material_default(map)));
  return material;
}

static Image flat_normals(Graph *graph, bool green_down) {
  const Node *level = constant_node(graph, 0.5);
  return (Image){3, {level, level, constant_node(graph, 1)}, {USAGE_NORMAL, green_down}};
}

static void follow_height(Graph *graph, Material *material, bool green_down) {
  const Node *heights = material->maps[MATERIAL_HEIGHT].nodes[0];
  const bool is_flat = is_constant_node(heights);
  if (!material->has_own_normal)
    material->maps[MATERIAL_NORMAL] =
        is_flat ? flat_normals(graph, green_down)
                : normals_of_height(graph, heights, material->relief, green_down);
  if (!material->has_own_ao)
    material->maps[MATERIAL_AO] = grey_image(
        is_flat ? constant_node(graph, 1)
                : occlusion_of_height(graph, heights, material->relief, OCCLUSION_RADIUS));
}

static bool changes_height(const Options *options) {
  return options->maps[MATERIAL_HEIGHT] || options->relief != AUTO;
}

// `earlier` may be NULL.
static Material make_material(Graph *graph, const Options *options, const Material *earlier,
                              const GivenMaps *given) {
  Material material = earlier ? *earlier : plain_material(graph);
  for (MaterialMap map = 0; map < MATERIAL_MAPS; map++)
    if (given->maps[map].channels > 0)
      material.maps[map] = conform(graph, map, given->maps[map]);
  material.has_own_normal |= given->maps[MATERIAL_NORMAL].channels > 0;
  material.has_own_ao |= given->maps[MATERIAL_AO].channels > 0;
  material.has_own_normal &= !follows_again(options, MATERIAL_NORMAL);
  material.has_own_ao &= !follows_again(options, MATERIAL_AO);
  if (options->relief != AUTO)
    material.relief = options->relief;
  // y= says where the green of given normals points, unless a set's name does. Without it, they are
  // turned to point as the material's do, which is up at first.
  if (options->green && given->maps[MATERIAL_NORMAL].channels > 0 &&
      (!given->green_is_named || options->maps[MATERIAL_NORMAL]))
    material.maps[MATERIAL_NORMAL].meaning.green_down = options->green == GREEN_DOWN;
  const bool green_down = options->green
                              ? options->green == GREEN_DOWN
                              : earlier && earlier->maps[MATERIAL_NORMAL].meaning.green_down;
  if (!earlier || changes_height(options) || follows_again(options, MATERIAL_NORMAL) ||
      follows_again(options, MATERIAL_AO))
    follow_height(graph, &material, green_down);
  point_green(graph, &material.maps[MATERIAL_NORMAL], green_down);
  return material;
}

// ---- The step ----

static int count_inputs(const void *options) {
  return ((const Options *)options)->folder ? MATERIAL_MAPS : 0;
}

static bool find_size(Plan *plan, const void *step_options, Error *error) {
  const Options *options = step_options;
  return texture_set_find_size(plan, options->folder, options, error);
}

// Loads the set in place of the current image, or else takes that image if it is needed.
static bool begin(Plan *plan, const Options *options, Image *image, GivenMaps *given,
                  Error *error) {
  if (options->folder) {
    *image = grey_image(constant_node(&plan->graph, 0.5));
    const SetKeys keys = {options->albedo != NULL, options->maps[MATERIAL_HEIGHT] != NULL,
                          options->maps[MATERIAL_ROUGHNESS] || options->orm};
    return texture_set_load(plan, options->folder, options, keys, given, error);
  }
  if (options->albedo && image->channels == 0 && plan->frame->input.channels == 0)
    return true;
  if (!plan_need_image(plan, image, error))
    return false;
  plan_take_current_image(plan);
  return true;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  GivenMaps given = {0};
  const Image before = *image;
  if (!begin(plan, options, image, &given, error) ||
      !take_keys(plan, options, options->folder ? before : *image, &given, error))
    return false;
  if (image->material && image->material->has_own_normal && changes_height(options) &&
      !options->maps[MATERIAL_NORMAL])
    plan_notice(plan, NOTICE_WARNING,
                "the material has normals of its own, which do not change with its height; add "
                "normal=auto to make them anew, or normal=v.normal to keep them");
  const Material material = make_material(graph, options, image->material, &given);
  const Image albedo = given.albedo.channels > 0 ? given.albedo : *image;
  // A new albedo without alpha leaves a material's opacity as it is.
  const Image outlined = has_transparency(albedo) || !image->material ? albedo : *image;
  const Node *opacity = given.opacity.channels > 0 ? luma_node(graph, given.opacity)
                        : has_transparency(outlined) && has_outline(outlined) ? outlined.nodes[3]
                                                                              : NULL;
  const ImageField *fields = image->fields;
  *image = as_colour(graph, albedo);
  image->nodes[3] = opacity;
  image->channels += opacity != NULL;
  image->fields = fields;
  set_material(graph, image, &material);
  return true;
}

#define AT(field) offsetof(Options, field)
#define MAP_KEY(name, field, text)                                                                 \
  { name, &param_image, AT(field), .placeholder = "IMAGE", .help = (text) }

const Step step_material = {
    .name = "material",
    .role = STEP_GENERATOR,
    .summary = "Make the current image a material, or replace some of its maps",
    .details =
        "A material is a colour image with the fields .height, .normal, .ao, .roughness, .metal, "
        ".emissive, .orm, .albedo and .relief. Its alpha is opacity. Each map is an image, a "
        "number or "
        "a colour. Normals and occlusion follow from the height, unless they have been given. "
        "--transform, --displace, --scatter and --blend work on all the maps, and other steps on "
        "the albedo. -o 'DIR/{map}.png' writes them all, and --preview and --show light them.",
    .example = "--noise cellular --as h --ramp terrain --material height=h relief=2% roughness=0.6 "
               "-o 'rock/{map}.png'",
    .keys =
        (const Param[]){
            {"from", &param_input, AT(folder), .placeholder = "FOLDER|FILE",
             .help = "Load a texture set by the ends of its names, in place of the current image; "
                     "a file picks its own set among several"},
            MAP_KEY("albedo", albedo, "The colour, in place of the current image's"),
            MAP_KEY("height", maps[MATERIAL_HEIGHT], "From 0 to 1; 0 without it"),
            {"relief", &param_widths, AT(relief), 0, 1000, .fallback = "auto",
             .placeholder = "HEIGHT",
             .help = "How high the height 1 stands; auto is the material's own, or 0.01"},
            MAP_KEY("normal", maps[MATERIAL_NORMAL],
                    "Tangent-space normals; auto makes them from the height again"),
            MAP_KEY("ao", maps[MATERIAL_AO],
                    "Ambient occlusion; 1 is open sky, and auto is likewise"),
            MAP_KEY("roughness", maps[MATERIAL_ROUGHNESS], "0 is a mirror; 0.8 without it"),
            MAP_KEY("metal", maps[MATERIAL_METAL], "1 is metal; 0 without it"),
            MAP_KEY("orm", orm, "Those three in red, green and blue"),
            MAP_KEY("emissive", maps[MATERIAL_EMISSIVE], "The light that it gives off"),
            MAP_KEY("opacity", opacity, "The albedo's alpha"),
            {"y", &param_choice, AT(green), CHOICES(GREEN_CHOICES), .fallback = "auto",
             .help = "Where green points, in given normals and in .normal; auto turns them up, or "
                     "as the material has them"},
            {0},
        },
    .options_size = sizeof(Options),
    .count_inputs = count_inputs,
    .find_size = find_size,
    .add_nodes = add_nodes,
};
