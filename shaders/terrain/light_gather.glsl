// Marches a whole ray, and gathers the light that the ground reflects towards the pixel. A step
// that raises the horizon hides a band of the sky, between the old horizon and the new. That band
// gets the light that the ground reflects at the step. The sources from 1 on hold the reflected
// light, in one channel or three. The bands' weights and colours are added to the sums of the
// earlier rays, which are the remaining sources.
//
// A step may have jumped over a cliff, whose face is lit differently from its top. So the widest
// band takes its light from the ground that is seen in the band's middle, found by bisection.
#include "terrain/lib/march.glsl"

// Variants: OUTPUTS=2 WRAPS=0 | OUTPUTS=4
#if OUTPUTS > 2
#define Colour vec3
#define colour_at(read, first, x, y) vec3(read(first, x, y), read(first + 1, x, y), read(first + 2, x, y))
#else
#define Colour float
#define colour_at(read, first, x, y) read(first, x, y)
#endif

struct Band {
  float weight;
  Colour colour;
  float slope;      // At the middle of the band.
  float far_scale;  // The scale of the step that ends the band,
  float near_scale; // and of the step before it.
};

KERNEL(light_gather, March, 4) {
  float here = map_at(0, x, y);
  float ground = slope_along(gradient_at(x, y, p.heading.relief), p.heading.x, p.heading.y);
  float open = open_share(ground, ground), horizon = ground;
  precise float weight = 0.0;
  precise Colour light = Colour(0.0);
  Band widest = Band(-1.0, light, 0.0, 0.0, 0.0);
  for (int i = 0; i < MARCH_STEPS; i++) {
    precise float slope = ray_slope(map_ahead, p, i, here) * p.heading.relief;
    float raised = max(at_least_level(slope, i), horizon);
    float still_open = min(open_share(raised, ground), open);
    precise float covered = open - still_open;
    Colour colour = colour_at(map_ahead, 1, x + p.steps[i].x, y + p.steps[i].y);
    Band band = Band(covered, colour, halfway(horizon, raised), p.steps[i].scale, p.steps[max(i - 1, 0)].scale);
    if (covered > widest.weight) // With ?: here, glslang hangs while it propagates `precise`.
      widest = band;
    light = light + covered * colour;
    weight = weight + covered;
    open = still_open;
    horizon = raised;
  }

  float before = nearest_whole(distance_of(p.course, widest.near_scale));
  float after = nearest_whole(distance_of(p.course, widest.far_scale));
  for (int i = 0; i < BISECTIONS; i++) {
    float whole = nearest_whole(halfway(before, after));
    RayStep to = step_from(p.course, x, y, whole);
    bool below = is_steeper(widest.slope, p.heading.relief, rise_to(to, here), whole);
    before = below ? whole : before;
    after = below ? after : whole;
  }
  RayStep to = step_from(p.course, x, y, after);
  Colour first = colour_at(map_far, 1, to.x, to.y);
  // This is mix_values for each colour. No output of light_reflect is small enough to need
  // flushing.
  precise Colour seen = first + (colour_at(map_far, 1, to.x + p.across_x, to.y + p.across_y) - first) * to.across;
  light = max(light + widest.weight * (seen - widest.colour), 0.0);

  if (p.continues != 0) {
    weight = weight + map_at(OUTPUTS, x, y);
    light = light + colour_at(map_at, OUTPUTS + 1, x, y);
  }
  return vec4(weight, vec3(light));
}
