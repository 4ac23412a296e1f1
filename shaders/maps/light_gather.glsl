// Marches a whole ray. Each step that raises the horizon covers a band of the sector with the red,
// green and blue that the ground sends out there (sources 1 to 3). It adds those, and the bands'
// weights, to the sums of the rays before it (sources 4 to 7).
//
// A step may have passed over a cliff, whose face has other light than its top. So the widest band
// takes its light from the ground that is seen in its middle, which bisection finds.
#include "maps/lib/light.glsl"

#define BISECTIONS 5

STRUCT(Band) {
  float weight;
  float red, green, blue;
  float slope;      // In its middle.
  float far_scale;  // That of the step that ends it,
  float near_scale; // and of the one before.
};

FORMULA Band wider_band(Band a, Band b) {
  bool first = a.weight > b.weight;
  Band wider;
  wider.weight = either(first, a.weight, b.weight);
  wider.red = either(first, a.red, b.red);
  wider.green = either(first, a.green, b.green);
  wider.blue = either(first, a.blue, b.blue);
  wider.slope = either(first, a.slope, b.slope);
  wider.far_scale = either(first, a.far_scale, b.far_scale);
  wider.near_scale = either(first, a.near_scale, b.near_scale);
  return wider;
}

FORMULA float whole_distance(Course course, float scale) {
  precise float nudged = course.along * reciprocal(scale) + 0.5f;
  return to_float(to_int(nudged));
}

#define sent_at(index, to) lerp(map_far(index, to.x, to.y), map_far(index, to.x + p.across_x, to.y + p.across_y), to.across)

MAP_KERNEL(light_gather, March, 4) {
  float here = map_at(0, x, y);
  float ground = slope_along(gradient_at(x, y, p.heading.relief), p.heading.x, p.heading.y);
  float open = open_share(ground, ground), horizon = ground;
  precise float red = 0.0f, green = 0.0f, blue = 0.0f, weight = 0.0f;
  Band widest;
  UNROLLED for (int i = 0; i < MARCH_STEPS; i++) {
    precise float slope = ray_slope(map_ahead, p, i, here) * p.heading.relief;
    // Below the level lies ground, however far off.
    float raised = max(i == MARCH_STEPS - 1 ? max(slope, 0.0f) : slope, horizon);
    float still_open = min(open_share(raised, ground), open);
    precise float covered = open - still_open, middle = (horizon + raised) * 0.5f;
    open = still_open;
    horizon = raised;

    int at_x = x + p.steps[i].x, at_y = y + p.steps[i].y;
    Band band;
    band.weight = covered;
    band.red = map_ahead(1, at_x, at_y);
    band.green = map_ahead(2, at_x, at_y);
    band.blue = map_ahead(3, at_x, at_y);
    band.slope = middle;
    band.far_scale = p.steps[i].scale;
    band.near_scale = p.steps[i > 0 ? i - 1 : 0].scale;
    widest = i == 0 ? band : wider_band(band, widest);
    red = red + covered * band.red;
    green = green + covered * band.green;
    blue = blue + covered * band.blue;
    weight = weight + covered;
  }

  float before = whole_distance(p.course, widest.near_scale), after = whole_distance(p.course, widest.far_scale);
  UNROLLED for (int i = 0; i < BISECTIONS; i++) {
    precise float between = (before + after) * 0.5f + 0.5f;
    float whole = to_float(to_int(between));
    RayStep to = step_from(p.course, x, y, whole);
    precise float slope = slope_to(to, here) * p.heading.relief;
    before = either(slope < widest.slope, whole, before);
    after = either(slope < widest.slope, after, whole);
  }
  RayStep seen = step_from(p.course, x, y, after);
  red = max(red + widest.weight * (sent_at(1, seen) - widest.red), 0.0f);
  green = max(green + widest.weight * (sent_at(2, seen) - widest.green), 0.0f);
  blue = max(blue + widest.weight * (sent_at(3, seen) - widest.blue), 0.0f);

  red = red + either(p.continues != 0, map_at(4, x, y), 0.0f);
  green = green + either(p.continues != 0, map_at(5, x, y), 0.0f);
  blue = blue + either(p.continues != 0, map_at(6, x, y), 0.0f);
  weight = weight + either(p.continues != 0, map_at(7, x, y), 0.0f);
  return four(red, green, blue, weight);
}
