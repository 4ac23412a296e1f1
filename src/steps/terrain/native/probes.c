// Native versions of the kernels of the light map's probes. A probe's work is a long chain of
// dependent steps. So here each step is a loop over a run of probes, which reads along rows.
#include "base/rect.h"
#include "device/cpu/glsl.h"

#include "terrain/bounce.glsl"
#include "terrain/sky.glsl"

enum { RUN = 176 }; // The state of this many probes stays in the first-level cache.

// Consecutive probes of one row.
typedef struct {
  int left, y, count;
  int columns[RUN], row; // Their pixels.
} Run;

static void for_each_run(const Work *work, void (*function)(const Work *work, const Run *run)) {
  const ProbeRay ray = *(const ProbeRay *)work->params;
  const int right = work->left + work->width;
  for (int left = work->left; left < right; left += RUN) {
    Run run = {left, .count = (int)smaller(RUN, right - left)};
    for (int i = 0; i < run.count; i++)
      run.columns[i] = probe_at(ray, left + i, 0).x;
    for (run.y = work->top; run.y < work->top + work->height; run.y++) {
      run.row = probe_at(ray, left, run.y).y;
      function(work, &run);
    }
  }
}

static float *target_of(const Work *work, const Run *run, int index) {
  return target_row(work, index, run->y) + run->left;
}

#define EACH_PROBE                                                                                 \
  INDEPENDENT                                                                                      \
  for (int i = 0; i < count; i++)
#define PROBE ((Pixel){run->columns[i], row})

// ---- Horizons ----

typedef struct {
  float slopes[RUN], distances[RUN];
} Peaks;

FORMULA Peak peak_at(const Peaks *peaks, int i) {
  return (Peak){peaks->slopes[i], peaks->distances[i]};
}

FORMULA void set_peak(Peaks *peaks, int i, Peak peak) {
  peaks->slopes[i] = peak.slope;
  peaks->distances[i] = peak.distance;
}

static void find_horizons(const Work *work, const Run *run) {
  const ProbeRay ray = *(const ProbeRay *)work->params;
  const Source heights = work->sources[0];
  const int count = run->count, row = run->row;
  Peaks peaks;
  float here[RUN], asides[RUN], start = ray.nearest;
  EACH_PROBE {
    here[i] = read_beside(heights, ray, PROBE, 0, 0);
    set_peak(&peaks, i, first_peak(ray));
  }
  for (int step = 0; step < ray.steps; step++) {
    const float distance = step_within(ray, start);
    start += stretch_at(ray, start);
    EACH_PROBE {
      set_peak(&peaks, i, try_peak(peak_at(&peaks, i), heights, ray, PROBE, here[i], distance));
    }
  }
  EACH_PROBE {
    asides[i] = stretch_at(ray, peaks.distances[i]);
  }
  for (int search = 0; search < ray.searches; search++) {
    EACH_PROBE {
      asides[i] *= 0.5f;
      set_peak(&peaks, i,
               search_around(peak_at(&peaks, i), heights, ray, PROBE, here[i], asides[i]));
    }
  }
  float *from_lowest = target_of(work, run, 0), *falls = target_of(work, run, 1);
  EACH_PROBE {
    const vec4 results = peak_results(peak_at(&peaks, i), ray, here[i]);
    from_lowest[i] = results.x;
    falls[i] = results.y;
  }
}

NATIVE_KERNEL(light_far_horizon) {
  for_each_run(work, find_horizons);
}

// ---- Reflected light ----

enum { SIGHT_FLOATS = sizeof(Sight) / sizeof(float) };

typedef union {
  Sight sight;
  float members[SIGHT_FLOATS];
} SightMembers;

typedef struct {
  float members[SIGHT_FLOATS][RUN];
} Sights;

FORMULA Sight sight_at(const Sights *sights, int i) {
  SightMembers one;
  UNROLLED
  for (int member = 0; member < SIGHT_FLOATS; member++)
    one.members[member] = sights->members[member][i];
  return one.sight;
}

FORMULA void set_sight(Sights *sights, int i, Sight sight) {
  const SightMembers one = {sight};
  UNROLLED
  for (int member = 0; member < SIGHT_FLOATS; member++)
    sights->members[member][i] = one.members[member];
}

static void find_sights(const Work *work, const Run *run) {
  const ProbeRay ray = *(const ProbeRay *)work->params;
  const Source heights = work->sources[0], red = work->sources[1], green = work->sources[2],
               blue = work->sources[3], red_patches = work->sources[4],
               green_patches = work->sources[5], blue_patches = work->sources[6];
  const int count = run->count, row = run->row;
  Sights sights;
  float start = ray.nearest, previous = start;
  EACH_PROBE {
    set_sight(&sights, i, first_sight(heights, ray, PROBE));
  }
  for (int step = 0; step < ray.steps; step++) {
    const float distance = step_within(ray, start);
    start += stretch_at(ray, start);
    EACH_PROBE {
      set_sight(&sights, i,
                take_step(sight_at(&sights, i), heights, red, green, blue, ray, PROBE, previous,
                          distance, step == ray.steps - 1));
    }
    previous = distance;
  }
  EACH_PROBE {
    set_sight(&sights, i, remove_widest(sight_at(&sights, i), red, green, blue, ray, PROBE));
  }
  for (int search = 0; search < ray.searches; search++) {
    EACH_PROBE {
      set_sight(&sights, i, bisect_widest(sight_at(&sights, i), heights, ray, PROBE));
    }
  }
  float *horizons = target_of(work, run, 0), *reds = target_of(work, run, 1),
        *greens = target_of(work, run, 2), *blues = target_of(work, run, 3);
  EACH_PROBE {
    const Sight seen = restore_widest(sight_at(&sights, i), red, green, blue, red_patches,
                                      green_patches, blue_patches, ray, PROBE);
    const vec4 results = sight_results(seen, red, green, blue, ray, PROBE);
    horizons[i] = results.x;
    reds[i] = results.y;
    greens[i] = results.z;
    blues[i] = results.w;
  }
}

NATIVE_KERNEL(light_far_ground) {
  for_each_run(work, find_sights);
}
