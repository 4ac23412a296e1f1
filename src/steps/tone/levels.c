// --levels
#include "steps/tone/levels.h"

#include "steps/steps.h"

#include "device/cpu/glsl.h"

#include "tone/levels.glsl"
#include "tone/power.glsl"

typedef struct {
  double ends[2], gamma;
} Options;

// Equal ends map everything to 0.5.
static Levels levels_between(float low, float high) {
  const double range = (double)high - low;
  const float magnitude = fabs(range) > 0x1p100                 ? 0x1p-64f
                          : fabs(range) < 0x1p-60 && range != 0 ? 0x1p64f
                                                                : 1;
  const float prescale = range < 0 ? -magnitude : magnitude;
  return (Levels){.prescale = prescale,
                  .low = low * prescale,
                  .high = high * prescale,
                  .scale = range == 0 ? 0 : (float)(1 / (range * prescale))};
}

static void place_levels(const Node *node, const Placement *at, void *params) {
  if (!node->measurement)
    return;
  const Summary range = merge_summaries(node->measurement, at->measured);
  *(Levels *)params = levels_between(range.min, range.max);
}

static const Kernel levels_kernel = {KERNEL_OF(levels), .kind = NODE_POINTWISE, .cost = 0.2,
                                     .place = place_levels};

bool check_finite_range(const Node *node, const Summary *summaries, Line *warning, Error *error) {
  (void)warning;
  const Summary range = merge_summaries(node, summaries);
  if (isfinite(range.min) && isfinite(range.max))
    return true;
  error_set(error, STATUS_FAILED, "the picture has no finite range; clamp it first, with --levels");
  return node_blame(node, error);
}

void stretch_to_unit_range(Graph *graph, Image *image, const Kernel *reduction) {
  Image colour = *image;
  colour.channels = colour_channels(*image);
  const Node *range = add_reduction(graph, (Node){reduction}, colour);
  map_colours(graph, image, (Node){&levels_kernel, &(Levels){0}, .measurement = range});
}

bool check_level(Image image, double level, Error *error) {
  enum { FAR_BEYOND = 16 };
  const Node *values = image.nodes[0];
  if (values->lineage.file_bits != 16 || level <= FAR_BEYOND * values->bound)
    return true;
  return refuse(
      error,
      "the image's values are at most 1, so all of them lie far below %g; a file of 16 bits "
      "that is no GeoTIFF does not say its unit, and is divided by 65535; to use its "
      "stored numbers, put --math 'v * 65535' before this",
      level);
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  static const Kernel power_kernel = {KERNEL_OF(power), .kind = NODE_POINTWISE, .cost = 1.5};
  const Options *options = step_options;
  if (!check_level(*image, fmax(options->ends[0], options->ends[1]), error))
    return false;
  const Levels params = levels_between((float)options->ends[0], (float)options->ends[1]);
  map_colours(&plan->graph, image, (Node){&levels_kernel, &params});
  if (options->gamma != 1)
    map_colours(&plan->graph, image, (Node){&power_kernel, &(Power){(float)(1 / options->gamma)}});
  return true;
}

static bool parse_ends(const Param *param, const char *text, void *value) {
  (void)param;
  double *ends = value;
  return read_real(&text, -MAX_VALUE, MAX_VALUE, &ends[0]) && read_mark(&text, ',') &&
         read_real(&text, -MAX_VALUE, MAX_VALUE, &ends[1]) && !*text;
}

static const ParamType param_ends = {
    sizeof(double[2]), parse_ends,
    .allowed = "two numbers with decimal points and a comma between them, as in 0.2,0.8"};

const Step step_levels = {
    .name = "levels",
    .role = STEP_FILTER,
    .summary = "Map LO..HI to 0..1, clamped",
    .details =
        "Both ends are exact. LO above HI inverts, and equal ends give 0.5. Alpha is left alone.",
    .example = "--levels 0.4,0.7 gamma=1.5 -o clouds.png",
    .main = {"range", &param_ends, offsetof(Options, ends), .placeholder = "LO,HI",
             .help = "What becomes black and white"},
    .keys =
        (const Param[]){{"gamma", &param_real, offsetof(Options, gamma), 0.01, 100, .fallback = "1",
                         .placeholder = "G", .help = "Then raise to 1 / G; above 1 brightens"},
                        {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
