// --reaction-diffusion
#include <string.h>

#include "steps/filter/gather.h"
#include "steps/noise/fractal.h"
#include "steps/simulation/simulation.h"
#include "steps/steps.h"
#include "steps/tone/formula/formula.h"

#include "device/cpu/glsl.h"

#include "simulation/reaction.glsl"

#define SEED_SPACING 48.0 // Pixels between the initial spots, divided by the square root of du.

// A number, or an image's values 0..1 spread over a range.
typedef struct {
  bool given;
  Range range;
  const char *name; // NULL for a number. The name ends at the colon.
} Rate;

typedef struct {
  int preset, field;
  Rate feed, kill;
  double du, dv, dt;
  int64_t steps;
  const char *start;
} Options;

// ---- The simulation ----

enum { U, V, FEED, KILL, MAPS }; // The node's inputs. U and V are also its results.

enum { TILE_INSIDE = REACTION_TILE - 2 * REACTION_HALO };

static const Kernel plain_step = {
    KERNEL_OF(reaction_step), .kind = NODE_PASS, .cost = 0.5,
    .tuned = {"simulation/reaction.comp", {TILE_INSIDE, TILE_INSIDE}}};
static const Kernel mapped_step = {
    KERNEL_OF(reaction_mapped), .kind = NODE_PASS, .cost = 0.6,
    .tuned = {"simulation/reaction_mapped.comp", {TILE_INSIDE, TILE_INSIDE}}};

typedef struct {
  int64_t steps;
  Reaction reaction;
} Settings;

// Runs from 1 to `most` steps, and returns how many. Only the tuned shader runs several at once.
static int advance(Workspace *space, Map maps[MAPS], int64_t most) {
  Reaction params = ((const Settings *)space->node->params)->reaction;
  params.steps = space->device->computes ? (int)smaller(most, REACTION_HALO) : 1;
  const Kernel *kernel = maps[FEED] ? &mapped_step : &plain_step;
  map_run(space, (MapPass){kernel,
                           &params,
                           {maps[U], maps[V], maps[FEED], maps[KILL]},
                           {&maps[U], &maps[V]},
                           .cost = kernel->cost * params.steps});
  return params.steps;
}

static void react_and_diffuse(Workspace *space) {
  const Settings *settings = space->node->params;
  Map maps[MAPS] = {0};
  for (int i = 0; i < space->node->input_count; i++)
    maps[i] = map_load(space, i, 0);
  for (int64_t slice = 0, done = 0; slice < space->slices; slice++) {
    const int64_t end = steps_until_slice(space, settings->steps, slice);
    while (done < end && !workspace_is_over(space))
      done += advance(space, maps, end - done);
    map_store(space, maps[U], U, slice);
    map_store(space, maps[V], V, slice);
  }
}

// Returns U and V as the first two channels. `start` has U in red and V in green.
static Image add_reaction(Graph *graph, const Options *options, Image start, Term feed, Term kill) {
  static const Kernel kernel = {.name = "reaction",
                                .kind = NODE_GLOBAL,
                                .params_size = sizeof(Settings),
                                .outputs = 2,
                                .algorithm = react_and_diffuse,
                                .makes_new_values = true};
  const Settings settings = {options->steps,
                             {(float)options->du, (float)options->dv, (float)options->dt,
                              (float)feed.number, (float)kill.number}};
  Node node = {&kernel, &settings, .reads = {0, 1}, .bound = INFINITY,
               .cost = plain_step.cost * (double)(options->steps + 1)};
  add_input(&node, colour_node(start, U));
  add_input(&node, colour_node(start, V));
  if (feed.node || kill.node) {
    add_input(&node, term_node(graph, feed));
    add_input(&node, term_node(graph, kill));
  }
  return add_algorithm(graph, node, (MapCounts){.peak_maps = node.input_count + 2, .results = 2});
}

// ---- The step ----

static const struct {
  double feed, kill;
} presets[] = {
    {0.0545, 0.062}, {0.03, 0.062},  {0.035, 0.06},  {0.046, 0.063},
    {0.029, 0.057},  {0.039, 0.058}, {0.022, 0.051},
};

static bool parse_rate(const Param *param, const char *text, void *value) {
  Rate *rate = value;
  const size_t length = name_length(text);
  *rate = (Rate){.given = true, .name = length ? text : NULL};
  text += length;
  if (length && !(read_mark(&text, ':') && strstr(text, "..")))
    return false;
  return param_range.parse(param, text, &rate->range) && (length || !strstr(text, ".."));
}

static void describe_rate(const Param *param, Line *line) {
  line_add(line, "from %g to %g, or an image and a range, as in map:0.03..0.06", param->min,
           param->max);
}

static const ParamType param_rate = {sizeof(Rate), parse_rate, describe_rate};

static Rate rate_or(Rate rate, double fallback) {
  return rate.given ? rate : (Rate){.range = {fallback, fallback}};
}

// Forward Euler is stable only if the fastest-decaying mode, a chequerboard, does not overshoot.
// The reaction makes that mode decay faster still, by an amount that depends on the pattern.
static bool check_step(const Options *options, Rate feed, Rate kill, Error *error) {
  const double feeding = fmax(feed.range.from, feed.range.to),
               killing = fmax(kill.range.from, kill.range.to);
  const double largest = 2 / fmax(8 * options->du + feeding, 8 * options->dv + feeding + killing);
  const double scale = pow(10, 3 - floor(log10(largest))); // For four digits, rounded down.
  if (options->dt <= largest)
    return true;
  return refuse(
      error,
      "dt=%g is unstable with these rates; the limit is %.4g, and a pattern may need a fifth less",
      options->dt, floor(largest * scale) / scale);
}

static bool find_rate(Plan *plan, Rate rate, Term *term, Error *error) {
  *term = (Term){.number = rate.range.from};
  if (!rate.name)
    return true;
  Image map;
  if (!plan_take_image(plan, rate.name, &map, error))
    return false;
  *term = FORMULA_TERM(&plan->graph, "a + b * clamp(c, 0, 1)", *term,
                       {.number = rate.range.to - rate.range.from}, {luma_node(&plan->graph, map)});
  return true;
}

// The initial spots cover the picture, so the pattern fills any size in the same number of steps.
static Image add_seeds(Plan *plan, const Options *options) {
  const double spacing = fmax(SEED_SPACING * sqrt(options->du), 2);
  const Fractal fractal = {
      2, {.x = (double)plan->graph.picture.size.width / spacing}, .lacunarity = 2.5, .gain = 0.35};
  const Node *distance = add_noise(plan, &(NoiseOptions){.type = NOISE_CELLULAR,
                                                         .fractal = fractal,
                                                         .layer = OWN_LAYER,
                                                         .jitter = 1,
                                                         .flat = true})
                             .nodes[0];
  Graph *graph = &plan->graph;
  const Term outside = FORMULA_TERM(graph, "smoothstep(0.21, 0.23, a)", {distance});
  return (Image){3,
                 {FORMULA_NODE(graph, "0.5 + 0.5 * a", outside),
                  FORMULA_NODE(graph, "0.25 - 0.25 * a", outside)}};
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  Graph *graph = &plan->graph;
  const Rate feed = rate_or(options->feed, presets[options->preset].feed);
  const Rate kill = rate_or(options->kill, presets[options->preset].kill);
  // Pictures past the limits of check_map_size, such as 70000x4, work here and are allowed.
  if (!gather_check_size(&graph->picture, error) || !check_step(options, feed, kill, error))
    return false;
  Image start;
  if (!options->start)
    start = add_seeds(plan, options);
  else if (!plan_take_image(plan, options->start, &start, error))
    return false;
  Term feed_term, kill_term;
  if (!find_rate(plan, feed, &feed_term, error) || !find_rate(plan, kill, &kill_term, error))
    return false;
  const Image state = add_reaction(graph, options, start, feed_term, kill_term);
  *image = options->field ? (Image){3, {state.nodes[0], state.nodes[1], constant_node(graph, 0)}}
                          : grey_image(state.nodes[1]);
  *image = simulation_checked(graph, *image);
  return true;
}

#define AT(field) offsetof(Options, field)

const Step step_reaction_diffusion = {
    .name = "reaction-diffusion",
    .role = STEP_SOURCE,
    .summary = "Grow a Gray-Scott pattern: coral, spots, mazes",
    .details = "Two chemicals, U and V, react and spread, in units of pixels, so a larger picture "
               "has more of the pattern. The result is V, which stays below about 0.5; --normalize "
               "gives it full contrast.",
    .example = "--reaction-diffusion maze steps=3000 --normalize -o maze.png",
    .main = {"preset", &param_choice, AT(preset),
             CHOICES("coral", "spots", "stripes", "worms", "maze", "holes", "waves"),
             .fallback = "coral", .placeholder = "PRESET", .help = "Gives feed and kill"},
    .keys =
        (const Param[]){
            {"feed", &param_rate, AT(feed), 0, 1, .placeholder = "F",
             .help = "The rate at which U is topped up"},
            {"kill", &param_rate, AT(kill), 0, 1, .placeholder = "K",
             .help = "The further rate at which V is removed"},
            {"du", &param_real, AT(du), 0, 100, .fallback = "0.2097", .placeholder = "D",
             .help =
                 "How fast U spreads; four times both, with a quarter of dt, doubles the scale"},
            {"dv", &param_real, AT(dv), 0, 100, .fallback = "0.1049", .placeholder = "D",
             .help = "How fast V spreads"},
            {"dt", &param_real, AT(dt), 1e-6, 1000, .fallback = "1", .placeholder = "T",
             .help = "The time step; one that is always unstable is refused"},
            {"steps", &param_integer, AT(steps), 0, MAX_SIMULATION_STEPS, .fallback = "3000",
             .placeholder = "N", .help = "How long it runs"},
            {"start", &param_name, AT(start), .placeholder = "NAME",
             .help = "The first U in red and V in green, in place of seeded spots"},
            {"field", &param_choice, AT(field), CHOICES("v", "state"), .fallback = "v",
             .help = "V alone; or U, V and 0, to start another run from"},
            {0},
        },
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
