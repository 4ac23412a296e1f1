// Native versions of shaders/terrain/light_march.glsl and light_gather.glsl. One pixel's work is a
// long chain of dependent operations. So each stage of the chain is a loop over a run of pixels.
#include "base/rect.h"
#include "device/cpu/glsl.h"

#include "terrain/lib/march.glsl"

enum { RUN = 128, STEPS_AT_ONCE = 4 };

// Consecutive pixels of one row. All the maps of a pass have the same stride.
typedef struct {
  const March *march;
  const Source *sources;
  int left, y, count;
  int stride;
  int start;  // The offset of the run's first pixel in a map.
  int across; // The offset from a step's pixel to its neighbour across the ray.
} Run;

// A separate ray step for each pixel of a run.
typedef struct {
  int at[RUN]; // Offsets in a map.
  float across[RUN];
} Steps;

FORMULA const float *run_pixels(Run run, int source) {
  return run.sources[source].pixels + run.start;
}

FORMULA int offset_of(Run run, RayStep step) {
  return step.y * run.stride + step.x;
}

// The slope from the pixel `here` to the ground at a step that all pixels share.
FORMULA float slope_ahead(Run run, const float *here, RayStep step) {
  const float *ahead = here + offset_of(run, step);
  return slope_between(*here, ahead[0], ahead[run.across], step);
}

static void place_steps(Run run, const float *wholes, Steps *steps) {
  const Course course = run.march->course;
  INDEPENDENT
  for (int i = 0; i < run.count; i++) {
    const RayStep step = step_from(course, run.left + i, run.y, wholes[i]);
    steps->at[i] = offset_of(run, step);
    steps->across[i] = step.across;
  }
}

static void read_steps(Run run, int source, const Steps *steps, float *values) {
  const float *first = run.sources[source].pixels, *second = first + run.across;
  INDEPENDENT
  for (int i = 0; i < run.count; i++)
    values[i] = mix_values(first[steps->at[i]], second[steps->at[i]], steps->across[i]);
}

// Finds the rise from each pixel to the ground at that pixel's distance in `wholes`.
static void find_rises(Run run, const float *wholes, float *rises) {
  const float *here = run_pixels(run, 0), along = run.march->course.along;
  Steps steps;
  place_steps(run, wholes, &steps);
  read_steps(run, 0, &steps, rises);
  INDEPENDENT
  for (int i = 0; i < run.count; i++)
    rises[i] = (rises[i] - here[i]) * along;
}

static void for_each_run(const Work *work, void (*function)(Run run, float *const *targets)) {
  const March *march = work->params;
  float *targets[MAX_CHANNELS];
  for (int i = 0; i < MAX_CHANNELS; i++)
    targets[i] = work->targets[i];
  const int stride = (int)work->target_stride, right = work->left + work->width;
  for (int y = work->top; y < work->top + work->height; y++)
    for (int left = work->left; left < right; left += RUN)
      function((Run){march, work->sources, left, y, (int)smaller(RUN, right - left), stride,
                     y * stride + left, march->across_y * stride + march->across_x},
               targets);
}

// ---- Horizons ----

static void find_best_step(Run run, float *steepest, float *best_scales) {
  const float *here = run_pixels(run, 0);
  for (int i = 0; i < run.count; i++) {
    steepest[i] = -2;
    best_scales[i] = 1;
  }
  for (int first = 0; first < MARCH_STEPS; first += STEPS_AT_ONCE) {
    RayStep steps[STEPS_AT_ONCE];
    memcpy(steps, &run.march->steps[first], sizeof steps);
    INDEPENDENT
    for (int i = 0; i < run.count; i++) {
      float best_slope = steepest[i], best_scale = best_scales[i];
      UNROLLED
      for (int step = 0; step < STEPS_AT_ONCE; step++) {
        const float slope = slope_ahead(run, here + i, steps[step]);
        best_scale = either(slope > best_slope, steps[step].scale, best_scale);
        best_slope = max(slope, best_slope);
      }
      steepest[i] = best_slope;
      best_scales[i] = best_scale;
    }
  }
}

static void search_for_crest(Run run, float *steepest, const float *best_scales) {
  const March *march = run.march;
  float best[RUN], best_rises[RUN], gaps[RUN], wholes[2][RUN], rises[RUN];
  for (int i = 0; i < run.count; i++) {
    best[i] = distance_of(march->course, best_scales[i]);
    best_rises[i] = steepest[i] * best[i];
    gaps[i] = gap_at(best[i], march->gap, march->gap_growth);
  }
  for (int search = 0; search < march->searches; search++) {
    for (int i = 0; i < run.count; i++) {
      gaps[i] *= 0.5f;
      wholes[0][i] = beside(best[i], -gaps[i]);
      wholes[1][i] = beside(best[i], gaps[i]);
    }
    for (int side = 0; side < 2; side++) {
      find_rises(run, wholes[side], rises);
      for (int i = 0; i < run.count; i++) {
        const bool steeper = is_steeper(rises[i], wholes[side][i], best_rises[i], best[i]);
        best[i] = either(steeper, wholes[side][i], best[i]);
        best_rises[i] = either(steeper, rises[i], best_rises[i]);
      }
    }
  }
  for (int i = 0; i < run.count; i++)
    steepest[i] = best_rises[i] * reciprocal(best[i]);
}

static void march_run(Run run, float *const *targets) {
  float steepest[RUN], best_scales[RUN];
  find_best_step(run, steepest, best_scales);
  search_for_crest(run, steepest, best_scales);
  const float *earlier = run_pixels(run, 1), relief = run.march->heading.relief;
  const bool continues = run.march->continues;
  float *horizons = targets[0] + run.start;
  INDEPENDENT
  for (int i = 0; i < run.count; i++)
    horizons[i] = max(steepest[i] * relief, either(continues, earlier[i], 0));
}

NATIVE_KERNEL(light_march) {
  for_each_run(work, march_run);
}

// ---- Gathering ----

typedef struct {
  float ground[RUN], horizon[RUN], open[RUN];
  float sums[MAX_CHANNELS][RUN]; // The total weight, and then each colour's sum.
  float widest[RUN];             // The weight of the widest band,
  float widest_slope[RUN];       // the slope in its middle,
  int widest_step[RUN];          // and the step that ends it.
} Gathering;

static void start_gathering(Run run, Gathering *state) {
  const Heading heading = run.march->heading;
  const float *here = run_pixels(run, 0);
  memset(state->sums, 0, sizeof state->sums);
  INDEPENDENT
  for (int i = 0; i < run.count; i++) {
    const Gradient gradient = gradient_of(here[i - 1], here[i + 1], here[i - run.stride],
                                          here[i + run.stride], heading.relief);
    const float ground = slope_along(gradient, heading.x, heading.y);
    state->ground[i] = state->horizon[i] = ground;
    state->open[i] = open_share(ground, ground);
    state->widest[i] = -1;
    state->widest_slope[i] = 0;
    state->widest_step[i] = 0;
  }
}

FORMULA void add_band(Run run, int step, const float *raised, Gathering *state) {
  float covered[RUN];
  INDEPENDENT
  for (int i = 0; i < run.count; i++) {
    const float still_open = min(open_share(raised[i], state->ground[i]), state->open[i]);
    covered[i] = state->open[i] - still_open;
    state->open[i] = still_open;
  }
  INDEPENDENT
  for (int i = 0; i < run.count; i++) {
    const bool wider = covered[i] > state->widest[i];
    state->widest[i] = max(covered[i], state->widest[i]);
    state->widest_slope[i] =
        either(wider, halfway(state->horizon[i], raised[i]), state->widest_slope[i]);
    state->widest_step[i] = wider ? step : state->widest_step[i];
    state->sums[0][i] += covered[i];
    state->horizon[i] = raised[i];
  }
  for (int colour = 1; colour <= run.march->colours; colour++) {
    const float *sent = run_pixels(run, colour) + offset_of(run, run.march->steps[step]);
    INDEPENDENT
    for (int i = 0; i < run.count; i++)
      state->sums[colour][i] += covered[i] * sent[i];
  }
}

// A step after the first is skipped if it raises no horizon in the run, since it would add nothing.
static void take_step(Run run, int step, Gathering *state) {
  const RayStep to = run.march->steps[step];
  const float *here = run_pixels(run, 0), relief = run.march->heading.relief;
  float raised[RUN];
  INDEPENDENT
  for (int i = 0; i < run.count; i++)
    raised[i] =
        max(at_least_level(slope_ahead(run, here + i, to) * relief, step), state->horizon[i]);
  if (step == 0 || memcmp(raised, state->horizon, (size_t)run.count * sizeof(float)) != 0)
    add_band(run, step, raised, state);
}

// For each pixel, finds the step to the ground that is seen in the middle of its widest band.
static void bisect_widest(Run run, const Gathering *state, Steps *seen) {
  const March *march = run.march;
  float distances[1 + MARCH_STEPS], before[RUN], after[RUN], wholes[RUN], rises[RUN];
  for (int step = 0; step < MARCH_STEPS; step++)
    distances[1 + step] = nearest_whole(distance_of(march->course, march->steps[step].scale));
  distances[0] = distances[1];
  for (int i = 0; i < run.count; i++) {
    before[i] = distances[state->widest_step[i]];
    after[i] = distances[state->widest_step[i] + 1];
  }
  for (int iteration = 0; iteration < BISECTIONS; iteration++) {
    for (int i = 0; i < run.count; i++)
      wholes[i] = nearest_whole(halfway(before[i], after[i]));
    find_rises(run, wholes, rises);
    for (int i = 0; i < run.count; i++) {
      const bool below =
          is_steeper(state->widest_slope[i], march->heading.relief, rises[i], wholes[i]);
      before[i] = either(below, wholes[i], before[i]);
      after[i] = either(below, after[i], wholes[i]);
    }
  }
  place_steps(run, after, seen);
}

static void correct_widest(Run run, Gathering *state) {
  Steps steps;
  bisect_widest(run, state, &steps);
  int offsets[MARCH_STEPS];
  for (int step = 0; step < MARCH_STEPS; step++)
    offsets[step] = offset_of(run, run.march->steps[step]);
  for (int colour = 1; colour <= run.march->colours; colour++) {
    const float *sent = run_pixels(run, colour);
    float seen[RUN], *sums = state->sums[colour];
    read_steps(run, colour, &steps, seen);
    INDEPENDENT
    for (int i = 0; i < run.count; i++) {
      const float added = sent[i + offsets[state->widest_step[i]]];
      sums[i] = max(sums[i] + state->widest[i] * (seen[i] - added), 0);
    }
  }
}

static void gather_run(Run run, float *const *targets) {
  Gathering state;
  start_gathering(run, &state);
  for (int step = 0; step < MARCH_STEPS; step++)
    take_step(run, step, &state);
  correct_widest(run, &state);
  const int outputs = 1 + run.march->colours;
  const bool continues = run.march->continues;
  for (int output = 0; output < outputs; output++) {
    const float *earlier = run_pixels(run, outputs + output);
    float *sums = targets[output] + run.start;
    INDEPENDENT
    for (int i = 0; i < run.count; i++)
      sums[i] = state.sums[output][i] + either(continues, earlier[i], 0);
  }
}

NATIVE_KERNEL(light_gather) {
  for_each_run(work, gather_run);
}
