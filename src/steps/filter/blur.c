// --blur: a Gaussian, one axis at a time.
//
// A wide blur is a cascade of Gaussians. The last has taps `spacing` pixels apart, and does not
// alias because a narrower *guard* Gaussian has removed the fine detail. Unlike running sums or a
// pyramid, a cascade does not depend on where a tile starts, and it wraps at any size.
#include "steps/filter/blur.h"

#include "base/exact.h"
#include "steps/filter/edges.h"
#include "steps/steps.h"

#include "device/cpu/glsl.h"

#include "filter/convolve.glsl"

#define CUT_SIGMAS 4.0
#define WIDEST_SIGMA (MAX_RADIUS / CUT_SIGMAS) // The largest sigma of a single filter, in taps.
#define GUARD_SIGMAS 0.7 // The guard's sigma, in tap spacings. It passes 6e-5 of the detail.

typedef struct {
  Length sigmas[2];
  int weighting;
} Options;

static void convolve_groups(const void *params, Rect rect, int groups[2]) {
  const Convolve *filter = params;
  const int64_t spacing = filter->step_x + filter->step_y;
  const int along = filter->step_x ? 0 : 1;
  const int64_t sides[2] = {rect.width, rect.height};
  groups[along] =
      (int)divide_up(divide_up(sides[along], spacing * CONVOLVE_RUN) * spacing, CONVOLVE_ALONG);
  groups[1 - along] = (int)divide_up(sides[1 - along], CONVOLVE_ACROSS);
}

static const Kernel convolve = {
    KERNEL_OF(convolve),
    .kind = NODE_LOCAL,
    .tuned = {"filter/convolve.comp", .groups = convolve_groups, .least_cost = 1e9},
};

static Convolve gaussian(double sigma) {
  Convolve filter = {.radius = (int)(CUT_SIGMAS * sigma + 0.5)};
  double weights[MAX_RADIUS + 1] = {0}, total = 1;
  for (int k = 1; k <= filter.radius; k++) {
    weights[k] = exact_exp(-0.5 * k * k / (sigma * sigma));
    total += 2 * weights[k];
  }
  // The centre weight absorbs the rounding errors, so that white stays exactly white.
  float sides = 0;
  for (int k = filter.radius; k > 0; k--) {
    filter.weights[k].x = (float)(weights[k] / total);
    sides = add_taps(sides, filter.weights[k].x, 1, 1);
  }
  filter.weights[0].x = 1 - sides;
  return filter;
}

// Picks the spacing that minimises the taps of the filter and its guard together. If possible, the
// guard is kept narrow enough to need no guard of its own.
static int tap_spacing(double sigma) {
  if (sigma <= WIDEST_SIGMA)
    return 1;
  const double balanced =
      fmin(floor(sqrt(sigma / GUARD_SIGMAS) + 0.5), WIDEST_SIGMA / GUARD_SIGMAS);
  return (int)fmax(balanced, ceil(sigma / WIDEST_SIGMA));
}

// In a picture that repeats, taps land on the same pixels when their spacing changes by a period,
// or changes its sign. So a wide blur of a narrow picture needs only a narrow margin.
static int shortest_spacing(int spacing, int64_t period) {
  const int64_t rest = spacing % period;
  return (int)(rest == 0 ? period : smaller(rest, period - rest));
}

static const Node *add_cascade(Graph *graph, const Node *input, double sigma, bool vertical) {
  int spacing = tap_spacing(sigma);
  if (spacing > 1) {
    const double guard = GUARD_SIGMAS * spacing;
    input = add_cascade(graph, input, guard, vertical);
    sigma = sqrt(sigma * sigma - guard * guard);
  }
  Convolve filter = gaussian(sigma / spacing);
  if (filter.radius == 0)
    return input;
  const Size size = input->size;
  if (graph->picture.seamless)
    spacing = shortest_spacing(spacing, vertical ? size.height : size.width);
  filter.step_x = vertical ? 0 : spacing;
  filter.step_y = vertical ? spacing : 0;
  Line defines = {0};
  line_add(&defines, "#define RADIUS %d\n", filter.radius);
  return graph_add(graph, (Node){&convolve, &filter, defines.text, .input_count = 1,
                                 .inputs = {{input, filter.radius * filter.step_x,
                                             filter.radius * filter.step_y}},
                                 .cost = 0.3 + 0.06 * filter.radius});
}

static const Node *blur_axis(Graph *graph, const Node *input, double sigma, bool vertical) {
  // A cascade has up to three filters, whose variances add. Their sigmas therefore sum to at most
  // sqrt(3) times the total sigma, and a factor of 2 is safe.
  const int64_t reach = (int64_t)(CUT_SIGMAS * sigma * (sigma <= WIDEST_SIGMA ? 1 : 2) + 0.5);
  const Size margin = needed_margin(graph, input, vertical ? (Size){0, reach} : (Size){reach, 0});
  return remove_margin(graph, add_cascade(graph, add_margin(graph, input, margin), sigma, vertical),
                       margin);
}

// Blurring vertically first is cheaper: tiles are wide, so their vertical margin is the larger
// overhead, and the first pass removes it.
static const Node *blur_channel(Graph *graph, const Node *input, const Filter *filter) {
  const double *sigmas = filter->context;
  return blur_axis(graph, blur_axis(graph, input, sigmas[1], true), sigmas[0], false);
}

void blur_image(Graph *graph, Image *image, const double sigmas[2], Weighting weighting) {
  if (CUT_SIGMAS * fmax(sigmas[0], sigmas[1]) + 0.5 >= 1) // A narrower filter has one tap.
    filter_image(graph, image, (Filter){blur_channel, sigmas, weighting});
}

static bool add_nodes(Plan *plan, const void *step_options, Image *image, Error *error) {
  const Options *options = step_options;
  double sigmas[2];
  for (int axis = 0; axis < 2; axis++)
    if (!plan_pixels(plan, options->sigmas[axis], MAX_SIGMA, &sigmas[axis], error))
      return false;
  blur_image(&plan->graph, image, sigmas, options->weighting);
  return true;
}

static bool parse_sigmas(const Param *param, const char *text, void *value) {
  Length *sigmas = value;
  if (!read_length(&text, param, &sigmas[0]))
    return false;
  sigmas[1] = sigmas[0];
  return (!read_mark(&text, 'x') || read_length(&text, param, &sigmas[1])) && !*text;
}

static void describe_sigmas(const Param *param, Line *line) {
  param_length.describe(param, line);
}

static const ParamType param_sigmas = {sizeof(Length[2]), parse_sigmas, describe_sigmas,
                                       .has_decimals = true};

const Step step_blur = {
    .name = "blur",
    .role = STEP_FILTER,
    .summary = "Gaussian blur",
    .details = "It wraps around a picture that tiles, and reads endless noise past the edge. Up to "
               "sigma 8 it is a Gaussian cut at 4 sigma; above that, within 0.002 of one.",
    .example = "--noise white --blur 3 --normalize -o blobs.png",
    .main = {.name = "sigma",
             .type = &param_sigmas,
             .offset = offsetof(Options, sigmas),
             .max = MAX_SIGMA,
             .placeholder = "SIGMA[xSIGMA]",
             .help = "The standard deviation in pixels, or one across and one down, as in 8x0"},
    .keys = (const Param[]){WEIGHTING_KEY(offsetof(Options, weighting)), {0}},
    .options_size = sizeof(Options),
    .add_nodes = add_nodes,
};
