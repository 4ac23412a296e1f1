// --noise
#include "steps/noise/blue.h"
#include "steps/noise/cells.h"
#include "steps/noise/fractal.h"
#include "steps/steps.h"

static bool check_cells(const NoiseOptions *options, Error *error) {
  const Fractal *fractal = &options->fractal;
  double cells = fmax(fractal->frequency.x, fmax(fractal->frequency.y, fractal->frequency.z));
  for (int k = 0; options->type < NOISE_WHITE && k < fractal->octaves;
       k++, cells *= fractal->lacunarity)
    if (cells > MAX_CELLS)
      return refuse(error,
                    "octave %d would have %.4g cells, and the limit is 2^31; lower the frequency, "
                    "lacunarity or octaves",
                    k + 1, cells);
  return true;
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  NoiseOptions options = *(const NoiseOptions *)step_options;
  if (options.type != NOISE_CELLULAR &&
      (options.distance || options.feature || options.jitter != 1))
    return refuse(error, "distance, feature and jitter are keys of cellular noise only");
  if (options.feature == FEATURE_BORDER && options.distance)
    return refuse(error, "feature=border is for distance=euclidean; use feature=edge");
  if (!check_cells(&options, error))
    return false;
  if (options.on_sphere && options.type >= NOISE_WHITE)
    return refuse(error, "map=sphere is for perlin, value, simplex and cellular noise");
  if (options.type == NOISE_BLUE && options.shape != SHAPE_FBM)
    return refuse(error, "blue noise has no fractal=, which would spoil its even spread");
  if (options.layer == AUTO)
    options.layer = plan->frame->noises;
  plan->frame->noises++;
  if (options.type == NOISE_BLUE) {
    *image = grey_image(add_blue_noise(&plan->graph, plan_random(plan, options.layer), error));
    return image->nodes[0] != NULL;
  }
  const Line rounding = describe_rounding(&plan->graph.picture, &options);
  if (rounding.text[0])
    plan_notice(plan, NOTICE_DETAIL, "%s", rounding.text);
  *image = add_noise(plan, &options);
  return true;
}

#define AT(field) offsetof(NoiseOptions, field)

const Step step_noise = {
    .name = "noise",
    .role = STEP_SOURCE,
    .summary = "Fractal noise, always within 0..1",
    .details =
        "perlin is smooth, value is blockier, simplex has the fewest straight features, and "
        "cellular measures the distance to scattered points, and has the fields .id, .uv and "
        ".center of its first octave's cells. white gives every pixel its "
        "own value, and has no octaves or warp. bilinear is the classic texture trick: "
        "octave k of n reads that white noise magnified 2^(n-1-k) times, so it has no "
        "frequency or lacunarity. blue has every rank once, evenly spread at any threshold, for "
        "dithering and sampling; it has no octaves or warp, and at most 1024 pixels a side.",
    .example = "--noise cellular feature=edge octaves=1 warp=0.3 --normalize -o cracks.png",
    .main = {"type", &param_choice, AT(type),
             CHOICES("perlin", "value", "simplex", "cellular", "white", "bilinear", "blue"),
             .fallback = "perlin", .placeholder = "TYPE", .help = "The kind of noise",
             .hint = "Voronoi or Worley noise is called cellular here"},
    .keys =
        (const Param[]){
            {"octaves", .offset = AT(fractal.octaves), .setting = true},
            {"frequency", .offset = AT(fractal.frequency), .setting = true},
            {"lacunarity", .offset = AT(fractal.lacunarity), .setting = true},
            {"gain", .offset = AT(fractal.gain), .setting = true},
            {"fractal", &param_choice, AT(shape), CHOICES("fbm", "ridged", "billow"),
             .fallback = "fbm",
             .help = "Each octave as it is, or folded at its middle into crests or creases"},
            {"warp", &param_real, AT(warp), 0, 1024, .fallback = "0", .placeholder = "CELLS",
             .help =
                 "Bend the pattern by up to this many first-octave cells, typically a fifth of it"},
            {"map", &param_choice, AT(on_sphere), CHOICES("flat", "sphere"), .fallback = "flat",
             .help = "sphere gives a globe as an equirectangular map, with the frequency's cells "
                     "around its equator"},
            LAYER_KEY_COUNTING(AT(layer), "noises"),
            {"distance", &param_choice, AT(distance),
             CHOICES("euclidean", "manhattan", "chebyshev"), .fallback = "euclidean",
             .help = "Cellular: round, diamond or square"},
            {"feature", &param_choice, AT(feature), CHOICES("f1", "f2", "edge", "cell", "border"),
             .fallback = "f1",
             .help = "Cellular: the nearest distance, the second, their difference, a value for "
                     "each cell, or the true distance to the cell's edge, in cells"},
            {"jitter", &param_real, AT(jitter), 0, 1, .fallback = "1", .placeholder = "J",
             .help = "Cellular: how far points stray from a regular grid"},
            {0},
        },
    .options_size = sizeof(NoiseOptions),
    .add_nodes = add_nodes,
};
