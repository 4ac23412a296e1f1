// --ramp
#include "steps/steps.h"

#include "device/cpu/glsl.h"

#include "tone/ramp.glsl"

enum { MAX_STOPS = 256 };
#define MAX_POSITION 1e9

typedef struct {
  int count;
  bool has_colour; // If false, every stop is a number.
  struct {
    float at, colour[3];
  } stops[MAX_STOPS];
} Stops;

static const char *const presets[][2] = {
    {"terrain", "0:#0b2545,0.3:#1d5c8a,0.39:#4fa3b8,0.41:#d6c690,0.45:#7f9e4c,0.6:#3e6b36,"
                "0.72:#7a6a4f,0.84:#8f8a85,0.92:#f2f4f7,1:#fff"},
    {"fire", "0:#000,0.3:#5c0a02,0.55:#d93a04,0.75:#fb9d12,0.9:#ffe66b,1:#fff"},
    {"ice", "0:#06172e,0.4:#2a6f9e,0.75:#a9dcef,1:#fff"},
    {"sky", "0:#3672c4,0.5:#a9c8ec,1:#fff"},
    {"rust", "0:#24130c,0.35:#5e2c14,0.65:#a04e1c,1:#d8944a"},
    {"wood", "0:#4a2a14,0.45:#8d5a2b,1:#d2a56b"},
    {"grey", "0:#000,1:#fff"},
};

static bool read_grey(const char **text, float colour[3]) {
  double grey = 0;
  if (!read_real(text, 0, 1, &grey))
    return false;
  colour[0] = colour[1] = colour[2] = (float)grey;
  return true;
}

// Parses and adds the stop at the start of the text. Returns NULL, or what is wrong with the stop.
static const char *read_stop(const char **text, Stops *ramp, double *at) {
  const double before = *at;
  if (ramp->count == MAX_STOPS)
    return "is past the limit of 256";
  if (**text == ' ')
    return "starts with a space";
  if (!read_real(text, -MAX_POSITION, MAX_POSITION, at) || !read_mark(text, ':'))
    return "must be a place within 1e9 of 0, a colon and a colour, as in 0.5:#c2b280";
  if (*at < before)
    return "lies below the stop before it; stops go in rising order";
  if (!**text || **text == ' ')
    return "needs its colour right after the colon; in a recipe, a # after a space starts a "
           "comment";
  const bool is_colour = **text == '#';
  if (!(is_colour ? read_colour : read_grey)(text, ramp->stops[ramp->count].colour) ||
      (**text && **text != ','))
    return "must end with a colour, #rgb or #rrggbb, or a grey from 0 to 1";
  ramp->has_colour |= is_colour;
  ramp->stops[ramp->count++].at = (float)*at;
  return NULL;
}

static bool read_stops(const char *text, Stops *ramp, Line *fault) {
  double at = -MAX_POSITION;
  do {
    const char *stop = text, *wrong = read_stop(&text, ramp, &at);
    if (wrong) {
      line_add(fault, "stop %d, \"%.*s\", %s", ramp->count + 1, (int)strcspn(stop, ","), stop,
               wrong);
      return false;
    }
  } while (read_mark(&text, ','));
  return true;
}

static bool parse_stops(const Param *param, const char *text, void *value) {
  (void)param;
  for (int i = 0; i < COUNT(presets); i++)
    if (strcmp(text, presets[i][0]) == 0)
      text = presets[i][1];
  return read_stops(text, value, &(Line){0});
}

// Text without a colon is probably a misspelt preset, so no stop is blamed.
static void find_stop_fault(const Param *param, const char *text, Line *line) {
  (void)param;
  if (strchr(text, ':'))
    read_stops(text, &(Stops){0}, line);
}

static void describe_stops(const Param *param, Line *line) {
  (void)param;
  for (int i = 0; i < COUNT(presets); i++)
    line_add(line, "%s, ", presets[i][0]);
  line_add(line, "or up to %d stops in rising order, as in 0:#003,0.5:#c2b280,1:#fff", MAX_STOPS);
}

static const ParamType param_stops = {sizeof(Stops), parse_stops, describe_stops, find_stop_fault};

// The segment after the last stop is flat. It also fills the last node's spare entries.
static vec4 segment(const Stops *ramp, int64_t index, int channel) {
  const int64_t from = smaller(index, ramp->count - 1), to = smaller(index + 1, ramp->count - 1);
  const double width = (double)ramp->stops[to].at - ramp->stops[from].at;
  const double rise = (double)ramp->stops[to].colour[channel] - ramp->stops[from].colour[channel];
  return (vec4){ramp->stops[from].at, ramp->stops[from].colour[channel],
                width > 1e-20 ? (float)(rise / width) : 0};
}

// Whether the output could be mistaken for a normal map, so that its file needs a usage tag.
static bool resembles_normals(const Stops *ramp) {
  for (int i = 0; i < ramp->count; i++) {
    const float *rgb = ramp->stops[i].colour;
    if (rgb[2] < 0.5f || fabs(hypot(hypot(rgb[0] - 0.5, rgb[1] - 0.5), rgb[2] - 0.5) - 0.5) > 0.1)
      return false;
  }
  return true;
}

static bool add_nodes(Plan *plan, const void *options, Image *image, Error *error) {
  (void)error;
  static const Kernel kernel = {KERNEL_OF(ramp), .kind = NODE_POINTWISE, .cost = 0.7,
                                .makes_new_values = true};
  const Stops *stops = options;
  if (image->units != UNITS_NOMINAL && stops->stops[0].at == 0 &&
      stops->stops[stops->count - 1].at == 1)
    plan_notice(plan, NOTICE_WARNING,
                "much of the input lies outside the ramp's 0..1; add --normalize or --levels LO,HI "
                "before this, or give stops in the input's unit");
  const Node *values = luma_node(&plan->graph, *image);
  *image = (Image){.channels = stops->has_colour ? 3 : 1,
                   .nodes = {values, values, values},
                   .meaning = {stops->has_colour ? USAGE_COLOUR : USAGE_DATA,
                               .is_declared = resembles_normals(stops)}};
  for (int channel = 0; channel < image->channels; channel++)
    for (int first = 0; first < stops->count; first += RAMP_SEGMENTS) {
      Ramp part = {.first = stops->stops[0].colour[channel],
                   .last = stops->stops[stops->count - 1].at,
                   .continues = first > 0,
                   .count = (int)smaller(stops->count - first, RAMP_SEGMENTS)};
      for (int i = 0; i < RAMP_SEGMENTS; i++)
        part.segments[i] = segment(stops, first + i, channel);
      const Node node = {&kernel, &part, .input_count = 2,
                         .inputs = {{values}, {image->nodes[channel]}}, .bound = 1};
      image->nodes[channel] = graph_add(&plan->graph, node);
    }
  return true;
}

const Step step_ramp = {
    .name = "ramp",
    .role = STEP_FILTER,
    .summary = "Grey to RGB through a list of colours, or to grey through a curve",
    .details =
        "It is linear between stops, and clamps past the first and the last. Two stops at one "
        "place make a hard edge. Colours are #rgb or #rrggbb, and are written as given. If every "
        "stop is a number from 0 to 1, as in 0:0,0.5:0.2,1:1, the result is grey. The shore of "
        "terrain is at 0.4.",
    .example = "--normalize --ramp terrain -o map.png",
    .main = {"stops", &param_stops, 0, .placeholder = "NAME|STOPS", .help = "The colours"},
    .options_size = sizeof(Stops),
    .add_nodes = add_nodes,
};
