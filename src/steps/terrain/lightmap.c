// --lightmap
#include "steps/steps.h"
#include "steps/terrain/heights.h"
#include "steps/terrain/light.h"
#include "steps/terrain/sun.h"
#include "steps/tone/meaning.h"

typedef struct {
  double number;
  const char *name; // NULL for a number.
} Albedo;

typedef struct {
  double height, soft, sky;
  Sun sun;
  Albedo albedo;
  int64_t bounces;
} Options;

static bool parse_albedo(const Param *param, const char *text, void *value) {
  Albedo *albedo = value;
  *albedo = (Albedo){0};
  return param_real.parse(param, text, &albedo->number) ||
         param_name.parse(param, text, (void *)&albedo->name);
}

static void describe_albedo(const Param *param, Line *line) {
  line_add(line, "from %g to %g, or the name of an image", param->min, param->max);
}

static const ParamType param_albedo = {sizeof(Albedo), parse_albedo, describe_albedo,
                                       .has_decimals = true};

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  Image albedo = grey_image(constant_node(graph, options->albedo.number));
  if (!check_map_size(&graph->picture, error) ||
      (options->albedo.name && !plan_take_image(plan, options->albedo.name, &albedo, error)))
    return false;
  convert_light(graph, &albedo, USAGE_LINEAR);
  const Lighting lighting = {fabs(options->height),
                             options->sun.azimuth,
                             options->sun.elevation,
                             options->soft,
                             options->sun.shines ? options->sky : 1,
                             options->bounces};
  *image = add_light(graph, heights_upright(graph, *image, options->height), albedo, &lighting);
  return true;
}

#define AT(field) offsetof(Options, field)

const Step step_lightmap = {
    .name = "lightmap",
    .role = STEP_FILTER,
    .summary = "Light a height field by sun, sky and its own ground",
    .details = "The result is the light that arrives, in linear units: multiply it by the ground's "
               "colour to shade that. Open, level ground under sun=none has 1, and so has open "
               "ground that faces a sun straight above. It is in colour if albedo= is.",
    .example = "--size 512 --normalize --lightmap 0.15 sun=300,25 -o light.png",
    .main = {HEIGHT_KEY(AT(height))},
    .keys =
        (const Param[]){
            {"sun", &param_sun, AT(sun), .fallback = "315,35", .placeholder = "AZIMUTH,ELEVATION",
             .help = "Degrees clockwise from the top of the picture, and up from the level"},
            {"soft", &param_real, AT(soft), 0, 45, .fallback = "3", .placeholder = "DEGREES",
             .help = "The width of the sun's disc, which softens its shadows"},
            {"sky", &param_real, AT(sky), 0, 1, .fallback = "0.3", .placeholder = "S",
             .help = "The sky's strength, while the sun has the rest of 1"},
            {"albedo", &param_albedo, AT(albedo), 0, 1, .fallback = "0.5", .placeholder = "A",
             .help = "The share of its light that the ground sends on; a colour image is converted "
                     "from sRGB"},
            {"bounces", &param_integer, AT(bounces), 0, 256, .fallback = "1", .placeholder = "N",
             .help = "How often light may come off the ground"},
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
