// Native versions of the passes of shaders/terrain/lib/wear.glsl. A pixel's work is a long chain of
// dependent operations, above all in its square roots, so it is cut into several loops over a row.
#include "base/rect.h"
#include "device/cpu/glsl.h"

#include "terrain/lib/wear.glsl"

enum { RUN = 2048 }; // Shorter runs of pixels load more slowly from memory.

// Runs over `count` pixels from `left`.
#define EACH_IN_RUN                                                                                \
  INDEPENDENT                                                                                      \
  for (int i = 0, x = left; i < count; i++, x++)

// Two chains in one loop keep more of the processor busy.
static void take_roots(float *first, float *second, int count) {
  INDEPENDENT
  for (int i = 0; i < count; i++) {
    first[i] = square_root(first[i]);
    second[i] = square_root(second[i]);
  }
}

// ---- Settling ----

static void settle_run(const Work *work, int left, int count, int y) {
  enum { GROUND, SOFTNESS };
  const Level level = *(const Level *)work->params;
  const Work from = *work;
  float *grounds = target_row(work, 0, y);
  _Alignas(64) float downs[RUN], ups[RUN], means[RUN];
  EACH_IN_RUN {
    const float here = map_at(GROUND, x, y);
    const Ring heights = ring_at(GROUND, x, y);
    downs[i] = downhill_squared(here, heights);
    ups[i] = uphill_squared(here, heights);
    means[i] = ring_mean(heights);
  }
  take_roots(downs, ups, count);
  EACH_IN_RUN {
    grounds[x] =
        settled_by(level, map_at(GROUND, x, y), downs[i], ups[i], means[i], map_at(SOFTNESS, x, y));
  }
}

NATIVE_KERNEL(terrain_settle) {
  const int right = work->left + work->width;
  for (int y = work->top; y < work->top + work->height; y++)
    for (int left = work->left; left < right; left += RUN)
      settle_run(work, left, (int)smaller(RUN, right - left), y);
}

// ---- Running water ----

enum { SURFACE, BED, GRADE, SOFTNESS, FLOW };

// Wraps or clamps a coordinate that is at most one pixel outside the map.
static int within(int at, int last, bool wraps) {
  return at < 0 ? last * wraps : at > last ? last * !wraps : at;
}

// Finds the shares from shares[-1] to shares[count].
static void find_shares(const Work *work, int left, int count, int row, float *shares) {
  const Level *level = work->params;
  const Work from = *work;
  const int y = within(row, level->last_y, level->wraps & 2);
  EACH_IN_RUN {
    shares[i] = outflow_weight(map_at(SURFACE, x, y), ring_at(SURFACE, x, y));
  }
  EACH_IN_RUN {
    shares[i] = flow_share(map_at(FLOW, x, y), shares[i]);
  }
  for (int i = -1; i <= count; i += count + 1) {
    const int x = within(left + i, level->last_x, level->wraps & 1);
    shares[i] = flow_share(map_at(FLOW, x, y),
                           outflow_weight(map_at(SURFACE, x, y), ring_at(SURFACE, x, y)));
  }
}

// Only the ends of a run can lie on an open edge, unless all of it does.
static void limit_open_edges(const Level *level, int left, int count, int y, float *limits) {
  const int stride = count > 2 && !is_open_edge(*level, left + 1, y) ? count - 1 : 1;
  for (int i = 0; i < count; i += stride)
    if (is_open_edge(*level, left + i, y))
      limits[i] = SEA_LEVEL;
}

static void erode_run(const Work *work, int left, int count, int y, float *const shares[3]) {
  const Level level = *(const Level *)work->params;
  const Work from = *work;
  const float *above = shares[0], *own = shares[1], *below = shares[2];
  float *surfaces = target_row(work, 0, y), *beds = target_row(work, 1, y);
  float *flows = target_row(work, 2, y);
  _Alignas(64) float spreads[RUN], slopes[RUN], limits[RUN];
  EACH_IN_RUN {
    spreads[i] = spread_flow(map_at(FLOW, x, y), ring_at(FLOW, x, y));
  }
  EACH_IN_RUN {
    const float here = map_at(SURFACE, x, y);
    const Ring heights = ring_at(SURFACE, x, y);
    slopes[i] = downhill_squared(here, heights);
    limits[i] = wear_limit(heights, map_at(GRADE, x, y), false);
    flows[x] = gathered_flow(here, heights,
                             ring_of(own[i - 1], own[i + 1], above[i], below[i], above[i - 1],
                                     below[i + 1], above[i + 1], below[i - 1]));
  }
  limit_open_edges(&level, left, count, y, limits);
  take_roots(spreads, slopes, count);
  EACH_IN_RUN {
    const float here = map_at(SURFACE, x, y), grade = map_at(GRADE, x, y);
    const float worn = worn_height(level, here, slopes[i], stream_power(level, spreads[i], grade),
                                   flows[x], grade, map_at(SOFTNESS, x, y));
    const vec4 land = eroded(here, worn, limits[i], map_at(BED, x, y), flows[x]);
    surfaces[x] = land.x;
    beds[x] = land.y;
  }
}

// Runs terrain_share and terrain_erode as one pass. The shares of three rows stay in the cache, and
// never become a map.
NATIVE_KERNEL(terrain_stream) {
  enum { PADDING = 16 }; // It holds a neighbour, and keeps the rows aligned.
  _Alignas(64) float rows[3][PADDING + RUN + PADDING];
  const int right = work->left + work->width, top = work->top;
  for (int left = work->left; left < right; left += RUN) {
    const int count = (int)smaller(RUN, right - left);
    for (int done = 0; done < work->height + 2; done++) {
      float *const shares[3] = {rows[(done + 1) % 3] + PADDING, rows[(done + 2) % 3] + PADDING,
                                rows[done % 3] + PADDING};
      find_shares(work, left, count, top + done - 1, shares[2]);
      if (done >= 2)
        erode_run(work, left, count, top + done - 2, shares);
    }
  }
}
