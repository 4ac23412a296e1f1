// Helpers for the erosion kernels. Heights run from 1 at the sea to 2 at the highest point, so that
// no difference of two heights is a denormal. Slopes are in those units per pixel.
#ifndef DRAINAGE_GLSL
#define DRAINAGE_GLSL

#include "lib/map.glsl"

#define SEA_LEVEL 1.0f
#define LEAST_SLOPE 5e-7f // A few ulps of a height.
#define DIAGONAL 1.41421356f

// A value for each of the eight neighbours of a pixel, in opposite pairs.
STRUCT(Ring) {
  float left, right, above, below;
  float above_left, below_right, above_right, below_left;
};

FORMULA Ring ring_of(float left, float right, float above, float below, float above_left, float below_right, float above_right, float below_left) {
  Ring ring;
  ring.left = left;
  ring.right = right;
  ring.above = above;
  ring.below = below;
  ring.above_left = above_left;
  ring.below_right = below_right;
  ring.above_right = above_right;
  ring.below_left = below_left;
  return ring;
}

#define ring_at(index, x, y) ring_of(map_at(index, x - 1, y), map_at(index, x + 1, y), map_at(index, x, y - 1), map_at(index, x, y + 1), map_at(index, x - 1, y - 1), map_at(index, x + 1, y + 1), map_at(index, x + 1, y - 1), map_at(index, x - 1, y + 1))

// The same as max(value - limit, 0), for which GCC writes more instructions.
FORMULA float excess(float value, float limit) {
  precise float above = value - min(value, limit);
  return above;
}

FORMULA float squared_drop(float from, float to) {
  float drop = excess(from, to);
  precise float squared = drop * drop;
  return squared;
}

// Water flows from a pixel to all its lower neighbours, in proportion to this weight, which is the
// square of the slope (Holmgren, "Multiple flow direction algorithms for runoff modelling", 1994).
// The factor for diagonals is tuned so that the gullies on a cone favour no direction.
FORMULA float flow_weight(float from, float to, bool is_diagonal) {
  precise float weight = is_diagonal ? squared_drop(from, to) * 0.16f : squared_drop(from, to);
  return weight;
}

// Sums each neighbour's value in `shares`, times the weight of that neighbour's flow to `here`.
FORMULA float inflow(float here, Ring heights, Ring shares) {
  precise float straight = (flow_weight(heights.left, here, false) * shares.left + flow_weight(heights.right, here, false) * shares.right) +
                           (flow_weight(heights.above, here, false) * shares.above + flow_weight(heights.below, here, false) * shares.below);
  precise float diagonal = (flow_weight(heights.above_left, here, true) * shares.above_left + flow_weight(heights.below_right, here, true) * shares.below_right) +
                           (flow_weight(heights.above_right, here, true) * shares.above_right + flow_weight(heights.below_left, here, true) * shares.below_left);
  precise float sum = straight + diagonal;
  return sum;
}

FORMULA float outflow_weight(float here, Ring heights) {
  precise float straight = (flow_weight(here, heights.left, false) + flow_weight(here, heights.right, false)) +
                           (flow_weight(here, heights.above, false) + flow_weight(here, heights.below, false));
  precise float diagonal = (flow_weight(here, heights.above_left, true) + flow_weight(here, heights.below_right, true)) +
                           (flow_weight(here, heights.above_right, true) + flow_weight(here, heights.below_left, true));
  precise float sum = straight + diagonal;
  return sum;
}

// The square of the downhill slope, by upwind differences (Rouy and Tourin, 1992) along the axes and
// along the diagonals. For a plane, the result does not depend on which way the plane faces.
FORMULA float downhill_squared(float here, Ring heights) {
  precise float straight = squared_drop(here, min(heights.left, heights.right)) + squared_drop(here, min(heights.above, heights.below));
  precise float diagonal = (squared_drop(here, min(heights.above_left, heights.below_right)) + squared_drop(here, min(heights.above_right, heights.below_left))) * 0.5f;
  return max(straight, diagonal);
}

FORMULA float uphill_squared(float here, Ring heights) {
  precise float straight = squared_drop(max(heights.left, heights.right), here) + squared_drop(max(heights.above, heights.below), here);
  precise float diagonal = (squared_drop(max(heights.above_left, heights.below_right), here) + squared_drop(max(heights.above_right, heights.below_left), here)) * 0.5f;
  return max(straight, diagonal);
}

FORMULA float downhill_slope(float here, Ring heights) {
  return square_root(downhill_squared(here, heights));
}

// The lowest height from which water still runs to some neighbour with at least this slope.
FORMULA float lowest_draining(Ring heights, float slope) {
  precise float straight = min(min(heights.left, heights.right), min(heights.above, heights.below)) + slope;
  precise float diagonal = min(min(heights.above_left, heights.below_right), min(heights.above_right, heights.below_left)) + slope * DIAGONAL;
  return min(straight, diagonal);
}

// The neighbours' mean, with weights that favour no direction.
FORMULA float ring_mean(Ring ring) {
  precise float mean = ((ring.left + ring.right) + (ring.above + ring.below)) * 0.2f +
                       ((ring.above_left + ring.above_right) + (ring.below_left + ring.below_right)) * 0.05f;
  return mean;
}

// The parameters of all the passes at one size.
STRUCT(Level) {
  int last_x, last_y;
  int wraps; // 1 for across, plus 2 for down. Water leaves over the other edges.
  uint key;
  float grade;     // Water needs a minimum slope to drain, which varies by pixel. This is its mean.
  float talus;     // The steepest slope at which rock does not crumble.
  float cutting;   // How fast water cuts.
  float breaching; // Extra cutting by large rivers, which drains basins that would otherwise fill.
  float effort;    // From 0 to 1: scales crumbling, settling and new detail.
  float side;      // The longest side, in pixels.
  int column_bits; // Enough to hold `last_x`.
  int halo;        // Only for the tuned shaders: see lib/tile.glsl.
};

FORMULA bool is_open_edge(Level p, int x, int y) {
#ifdef WRAPS // A shader knows this when it is compiled, and so drops the test of a map that tiles.
  p.wraps = WRAPS;
#endif
  return (~p.wraps & (to_int(x == 0) | to_int(x == p.last_x) | 2 * (to_int(y == 0) | to_int(y == p.last_y)))) != 0;
}

#endif
