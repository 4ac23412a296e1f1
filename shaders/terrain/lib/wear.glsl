// The formulas of the passes that erosion repeats, which have tuned versions.
#ifndef WEAR_GLSL
#define WEAR_GLSL

#include "terrain/lib/drainage.glsl"

#define TILE_SIDE 32 // Of a tuned shader's work group, in pixels.

#define SILT_SLOPE 7.0f // The steepest slope that holds silt, in heights per longest side.

// Loose material settles on the ground: scree under soft slopes that are too steep, and silt in
// gentle hollows. `down` and `up` are the pixel's slopes, and `mean` is its ring_mean.
FORMULA float settled_by(Level level, float here, float down, float up, float mean, float softness) {
  precise float scree = excess(up, level.talus) - excess(down, level.talus);
  precise float silt = excess(mean, here) * max(1.0f - down * (level.side * (1.0f / SILT_SLOPE)), 0.0f);
  precise float ground = here + (scree * 0.15f + silt * 0.8f) * (level.effort * softness);
  return ground;
}

FORMULA float settled(Level level, float here, Ring heights, float softness) {
  return settled_by(level, here, downhill_slope(here, heights), square_root(uphill_squared(here, heights)), ring_mean(heights), softness);
}

// Lowers the surface towards the bed, but only so far that the slope down to some neighbour is
// still at least the grade. Repeating this leaves every pit filled to its brim (Planchon and
// Darboux, 2002).
FORMULA float filled(float here, Ring heights, float bed, float grade, bool is_open) {
  float sunk = min(here, max(bed, lowest_draining(heights, grade)));
  // An enlarged surface has flat terraces. Raising a pixel slightly tilts its terrace towards the
  // lower side.
  precise float risen = here + LEAST_SLOPE;
  float tilted = either(here > SEA_LEVEL && lowest_draining(heights, 0.0f) == here, risen, sunk);
  return either(is_open, min(here, bed), tilted);
}

// ---- Running water ----

#define LARGE_RIVER 20.0f // The catchment of a large river, in pixels.
#define MOST_POWER 0.6f   // The largest share of a pixel's slope that one pass may cut.
#define CRUMBLING 0.06f   // The share of the slope above the talus that one pass removes.

// A pixel's flow, divided by its outflow_weight.
FORMULA float flow_share(float flow, float outflow) {
  precise float share = flow * reciprocal(max(outflow, 1e-15f));
  return share;
}

// The flow, advanced by one pixel: a pixel's own rain, plus what its neighbours send.
FORMULA float gathered_flow(float here, Ring heights, Ring shares) {
  precise float flow = 1.0f + inflow(here, heights, shares);
  return flow;
}

// A slightly blurred flow. Without the blur, streams would cut only their own pixels, and so follow
// the grid's eight directions.
FORMULA float spread_flow(float flow, Ring flows) {
  return lerp(flow, ring_mean(flows), 0.9f);
}

// By the stream power law, water cuts by the square root of its flow, times the slope. The grade is
// random, so it also serves to vary the hardness of the rock.
FORMULA float stream_power(Level level, float root_of_flow, float grade) {
  precise float grain = 0.1f + 0.9f * grade * reciprocal(level.grade);
  precise float power = level.cutting * max(root_of_flow - 1.0f, 0.0f) * grain;
  return power;
}

// The height after water has cut, and rock that is steeper than the talus has crumbled.
FORMULA float worn_height(Level level, float here, float slope, float power, float flow, float grade, float softness) {
  precise float with_breaching = power + level.breaching * max(flow - LARGE_RIVER, 0.0f);
  precise float cut = min(with_breaching, MOST_POWER) * excess(slope, grade) + CRUMBLING * level.effort * excess(slope, level.talus);
  precise float worn = here - cut * softness;
  return worn;
}

// The lowest that a pixel may be worn, so that it still drains.
FORMULA float wear_limit(Ring heights, float grade, bool is_open) {
  return either(is_open, SEA_LEVEL, lowest_draining(heights, grade));
}

// Lowers the bed to the worn height, and the surface follows it. Returns the surface, the bed and the
// flow.
FORMULA vec4 eroded(float here, float worn, float limit, float bed, float flow) {
  float new_bed = min(bed, max(worn, limit));
  return three(min(here, max(new_bed, limit)), new_bed, flow);
}

#endif
