// Gathers the light that the ground reflects towards each pixel. A step that raises a ray's horizon
// hides a band of the sky, between the old horizon and the new. That band gets the light that the
// ground reflects at the step. Source 0 is the heights.
#include "terrain/lib/probes.glsl"

// A pixel takes these steps itself, one pixel apart. With 3, the error on rough ridges is a fifth larger.
#define BOUNCE_STEPS 6

STRUCT(Reflect) {
  float least;
};

// Returns the light that the ground reflects. The minimum keeps later products from being denormal.
KERNEL(light_reflect, Reflect, 1) {
  const int INCOMING = 0, ALBEDO = 1;
  precise float sent = map_at(INCOMING, x, y) * clamped(map_at(ALBEDO, x, y), 0.0f, 1.0f);
  return max(sent, p.least);
}

// ---- Probes ----

STRUCT(Patches) {
  Ground ground;
  Heading heading;
};

#define ground_at(column, row) map_sized(0, column, row, p.ground.width, p.ground.height)

// The weights of ground that does not face the rays: for each unit of its slope across them, which
// they see at a glancing angle, and for any ground.
#define GLANCING_WEIGHT 0.1f
#define LEAST_WEIGHT 0.02f

// Returns the mean of the reflected light, which is in sources 1 to 3, over a patch as wide as the probes'
// spacing. Each pixel counts by how much of it the rays would see. So a cliff outweighs its top, and the
// near side of a wall outweighs the far side.
KERNEL(light_patches, Patches, 3) {
  precise float weights = 0.0f, red = 0.0f, green = 0.0f, blue = 0.0f;
  for (int i = 0; i < PROBE_SPACING * PROBE_SPACING; i++) {
    int column = at_most(x * PROBE_SPACING + i % PROBE_SPACING, p.ground.width - 1);
    int row = at_most(y * PROBE_SPACING + i / PROBE_SPACING, p.ground.height - 1);
    Gradient gradient = gradient_of(ground_at(column - 1, row), ground_at(column + 1, row), ground_at(column, row - 1), ground_at(column, row + 1), p.ground.relief);
    float facing = slope_along(gradient, p.heading.x, p.heading.y), across = slope_along(gradient, p.heading.y, -p.heading.x);
    precise float weight = max(facing, 0.0f) + GLANCING_WEIGHT * magnitude(across) + LEAST_WEIGHT;
    weights = weights + weight;
    red = red + weight * source_far(1, column, row);
    green = green + weight * source_far(2, column, row);
    blue = blue + weight * source_far(3, column, row);
  }
  precise float reds = red * reciprocal(weights), greens = green * reciprocal(weights), blues = blue * reciprocal(weights);
  return three(reds, greens, blues);
}

// The light of a probe counts for the pixels around it by how much distant ground the probe sees. So a
// probe on top of a brick does not lend its light to a pixel in the joint. One float, an outlook,
// holds 1 plus the slope up to the top of that ground, and that weight in its lowest bits.
#define WEIGHT_BITS 0xFFFu
#define WEIGHT_SCALE 4095.0f

FORMULA float outlook_slope(float outlook) {
  precise float slope = uintBitsToFloat(floatBitsToUint(outlook) & ~WEIGHT_BITS) - 1.0f;
  return slope;
}

// From 1 to WEIGHT_SCALE.
FORMULA float outlook_weight(float outlook) {
  precise float weight = uintBitsToFloat((floatBitsToUint(outlook) & WEIGHT_BITS) | 0x4B000000u) - 8388608.0f;
  return weight;
}

FORMULA float outlook_of(float slope, float weight) {
  precise float raised = slope + 1.0f, rounded = clamped(weight, 1.0f, WEIGHT_SCALE) + 8388608.0f; // 2^23
  return uintBitsToFloat((floatBitsToUint(raised) & ~WEIGHT_BITS) | (floatBitsToUint(rounded) & WEIGHT_BITS));
}

// A place between two outlooks.
STRUCT(ProbeBlend) {
  float slope, weight;
  float light_share; // The share of the second one's light.
};

FORMULA ProbeBlend blend_outlooks(float first, float second, float share) {
  float weight = lerp(outlook_weight(first), outlook_weight(second), share);
  precise float light_share = (outlook_weight(second) * share) * reciprocal(weight);
  ProbeBlend blend;
  blend.slope = lerp(outlook_slope(first), outlook_slope(second), share);
  blend.weight = weight;
  blend.light_share = light_share;
  return blend;
}

// What a probe has seen along its ray so far.
STRUCT(Sight) {
  float here, ground;         // The probe's height, and the slope of its ground along the ray.
  float horizon, open;        // The steepest slope, and the share of sky above it.
  float far_horizon;          // The steepest slope beyond the steps that a pixel takes itself,
  float far_distance;         // and its distance.
  float weight;               // The sum of the bands beyond those steps,
  float red, green, blue;     // and of their light.
  float widest, widest_slope; // The weight of the widest band, the slope in its middle,
  float before, after;        // and the distances between which the ground at that slope lies.
};

#define LIGHT_MAPS MapInput red, MapInput green, MapInput blue

FORMULA Sight first_sight(MapInput heights, ProbeRay ray, Pixel probe) {
  Gradient gradient = gradient_of(read_beside(heights, ray, probe, -1, 0), read_beside(heights, ray, probe, 1, 0),
                                  read_beside(heights, ray, probe, 0, -1), read_beside(heights, ray, probe, 0, 1), ray.ground.relief);
  Sight sight;
  sight.here = read_beside(heights, ray, probe, 0, 0);
  sight.ground = sight.horizon = slope_along(gradient, ray.heading.x, ray.heading.y);
  sight.open = rough_share(sight.ground, sight.ground);
  sight.far_horizon = -1e30f;
  sight.weight = sight.red = sight.green = sight.blue = sight.widest = sight.widest_slope = 0.0f;
  sight.far_distance = sight.before = sight.after = 1.0f;
  return sight;
}

FORMULA Pixel pixel_along(ProbeRay ray, Pixel probe, float distance) {
  precise float right = distance * ray.right + 0.5f, down = distance * ray.down + 0.5f;
  return pixel_beside(ray, probe, floor_to_int(right), floor_to_int(down), 0);
}

// Adds a band that has the light of those maps at that place.
FORMULA Sight add_light_at(Sight sight, LIGHT_MAPS, float weight, int column, int row) {
  precise float total = sight.weight + weight, reds = sight.red + weight * read_map(red, column, row);
  precise float greens = sight.green + weight * read_map(green, column, row), blues = sight.blue + weight * read_map(blue, column, row);
  sight.weight = total;
  sight.red = reds;
  sight.green = greens;
  sight.blue = blues;
  return sight;
}

FORMULA Sight add_band(Sight sight, LIGHT_MAPS, ProbeRay ray, Pixel probe, float weight, float distance) {
  Pixel at = pixel_along(ray, probe, distance);
  return add_light_at(sight, red, green, blue, weight, at.x, at.y);
}

// `previous` is the distance of the step before. A ray that points below the level would meet the
// ground eventually, so the last step's slope is at least 0.
FORMULA Sight take_step(Sight sight, MapInput heights, LIGHT_MAPS, ProbeRay ray, Pixel probe, float previous, float distance, bool is_last) {
  float slope = max(slope_to(heights, ray, probe, sight.here, distance), either(is_last, 0.0f, -1e30f));
  float raised = max(slope, sight.horizon), still_open = min(rough_share(raised, sight.ground), sight.open);
  bool is_far = distance > to_float(BOUNCE_STEPS);
  precise float covered = either(is_far, sight.open - still_open, 0.0f);

  // A result must not go back into `sight`, or glslang hangs while it propagates `precise`.
  Sight next = add_band(sight, red, green, blue, ray, probe, covered, distance);
  bool is_wider = covered > sight.widest;
  next.widest_slope = either(is_wider, lerp(sight.horizon, raised, 0.5f), sight.widest_slope);
  next.before = is_wider ? previous : sight.before;
  next.after = is_wider ? distance : sight.after;
  next.widest = max(covered, sight.widest);
  float far_slope = either(is_far, slope, -1e30f);
  next.far_distance = far_slope > sight.far_horizon ? distance : sight.far_distance;
  next.far_horizon = max(far_slope, sight.far_horizon);
  next.horizon = raised;
  next.open = still_open;
  return next;
}

// A step may have jumped over a cliff, whose face is lit differently from its top. So the widest band
// is taken out again, and gets its light from the ground in its middle, which is found by bisection.
FORMULA Sight remove_widest(Sight sight, LIGHT_MAPS, ProbeRay ray, Pixel probe) {
  return add_band(sight, red, green, blue, ray, probe, -sight.widest, sight.after);
}

FORMULA Sight bisect_widest(Sight sight, MapInput heights, ProbeRay ray, Pixel probe) {
  precise float nudged = lerp(sight.before, sight.after, 0.5f) + 0.5f;
  float distance = whole_part(nudged);
  bool is_below = slope_to(heights, ray, probe, sight.here, distance) < sight.widest_slope;
  sight.before = either(is_below, distance, sight.before);
  sight.after = either(is_below, sight.after, distance);
  return sight;
}

// The pixels around a probe may see distant ground that is hidden from the probe. So the top of that
// ground always counts as a band of this weight.
#define HIDDEN_WEIGHT 0.002f

// The widest band's light comes from a pixel up to the first distance, and from a patch beyond the
// second. A distant pixel would give blotches, and a nearby patch would blur the walls of a narrow joint.
#define PIXEL_DISTANCE 8.0f
#define PATCH_DISTANCE 24.0f

FORMULA Sight restore_widest(Sight sight, LIGHT_MAPS, MapInput red_patches, MapInput green_patches, MapInput blue_patches, ProbeRay ray, Pixel probe) {
  precise float share = (sight.after - PIXEL_DISTANCE) * (1.0f / (PATCH_DISTANCE - PIXEL_DISTANCE));
  precise float of_patch = sight.widest * clamped(share, 0.0f, 1.0f), of_pixel = sight.widest - of_patch;
  Pixel at = pixel_along(ray, probe, sight.after);
  Sight with_pixel = add_light_at(sight, red, green, blue, of_pixel, at.x, at.y);
  return add_light_at(with_pixel, red_patches, green_patches, blue_patches, of_patch, at.x >> PROBE_SHIFT, at.y >> PROBE_SHIFT);
}

// Returns the outlook, and the mean of the distant ground's light.
FORMULA vec4 sight_results(Sight sight, LIGHT_MAPS, ProbeRay ray, Pixel probe) {
  Sight seen = add_band(sight, red, green, blue, ray, probe, HIDDEN_WEIGHT, sight.far_distance);
  float scale = reciprocal(max(seen.weight, HIDDEN_WEIGHT));
  precise float reds = seen.red * scale, greens = seen.green * scale, blues = seen.blue * scale, weight = seen.weight * WEIGHT_SCALE;
  return four(outlook_of(sight.far_horizon, weight), max(reds, 0.0f), max(greens, 0.0f), max(blues, 0.0f));
}

// Sources 1 to 3 are the reflected light, and 4 to 6 are its patches.
KERNEL(light_far_ground, ProbeRay, 4) {
  Pixel probe = probe_at(p, x, y);
  Sight sight = first_sight(map_input(0), p, probe);
  precise float start = p.nearest, previous = start;
  for (int i = 0; i < p.steps; i++) {
    float distance = step_within(p, start);
    sight = take_step(sight, map_input(0), map_input(1), map_input(2), map_input(3), p, probe, previous, distance, i == p.steps - 1);
    previous = distance;
    start = start + stretch_at(p, start);
  }
  sight = remove_widest(sight, map_input(1), map_input(2), map_input(3), p, probe);
  for (int i = 0; i < p.searches; i++)
    sight = bisect_widest(sight, map_input(0), p, probe);
  Sight seen = restore_widest(sight, map_input(1), map_input(2), map_input(3), map_input(4), map_input(5), map_input(6), p, probe);
  return sight_results(seen, map_input(1), map_input(2), map_input(3), p, probe);
}

// ---- Pixels ----

STRUCT(WidenSights) {
  int left;           // As in ProbeRay.
  int gives_outlooks; // In place of the first channel.
};

// Interpolates two channels of the probes' light along their rows, to the width of the picture.
KERNEL(light_widen_sights, WidenSights, 2) {
  const int OUTLOOKS = 0, LIGHT = 1;
  int column = (x + p.left) >> PROBE_SHIFT;
  ProbeBlend blend = blend_outlooks(source_far(OUTLOOKS, column, y), source_far(OUTLOOKS, column + 1, y), past_probe(x + p.left));
  float first = lerp(source_far(LIGHT, column, y), source_far(LIGHT, column + 1, y), blend.light_share);
  float second = lerp(source_far(LIGHT + 1, column, y), source_far(LIGHT + 1, column + 1, y), blend.light_share);
  return two(either(p.gives_outlooks != 0, outlook_of(blend.slope, blend.weight), first), second);
}

STRUCT(Gather) {
  RayStep steps[BOUNCE_STEPS];
  Ground ground;
  Heading heading;
  int top;         // As in ProbeRay.
  int sums_weight; // The first channel's light is 1 everywhere, so its sum is that of the weights.
};

// Adds the bands of one ray to the sums of the earlier rays, in two channels. The ground beyond the
// pixel's own steps is one band, whose top and light come from the probes.
KERNEL(light_gather, Gather, 2) {
  const int REFLECTED = 1, OUTLOOKS = 3, FAR_LIGHT = 4, EARLIER = 6;
  float here = map_at(0, x, y);
  float ground = slope_along(gradient_at(x, y, p.ground.relief), p.heading.x, p.heading.y);
  float all_open = rough_share(ground, ground), open = all_open;
  precise float first = 0.0f, second = 0.0f;
  UNROLLED for (int i = 0; i < BOUNCE_STEPS; i++) {
    precise float slope = (map_at_step(0, i) - here) * p.steps[i].scale;
    float still_open = min(rough_share(max(slope, ground), ground), open);
    first = first + (open - still_open) * map_at_step(REFLECTED, i);
    second = second + (open - still_open) * map_at_step(REFLECTED + 1, i);
    open = still_open;
  }
  ProbeBlend blend = blend_outlooks(probe_above(OUTLOOKS, p.top), probe_below(OUTLOOKS, p.top), past_probe(y + p.top));
  float still_open = min(rough_share(max(blend.slope, ground), ground), open);
  float first_far = lerp(probe_above(FAR_LIGHT, p.top), probe_below(FAR_LIGHT, p.top), blend.light_share);
  float second_far = lerp(probe_above(FAR_LIGHT + 1, p.top), probe_below(FAR_LIGHT + 1, p.top), blend.light_share);
  first = either(p.sums_weight != 0, all_open - still_open, first + (open - still_open) * first_far);
  second = second + (open - still_open) * second_far;
  first = first + map_at(EARLIER, x, y);
  second = second + map_at(EARLIER + 1, x, y);
  return two(first, second);
}

STRUCT(Bounce) {
  float own_weight;
};

// Returns the direct light plus the bounced light. The bounced light is the share of the hemisphere
// that is ground, times the mean of the gathered light. Where the rays found almost no ground, the
// pixel's own reflected light is used as that mean.
KERNEL(light_bounce, Bounce, 1) {
  const int DIRECT = 0, GROUND_SHARE = 1, GATHERED = 2, WEIGHTS = 3, REFLECTED = 4;
  precise float weight = map_at(WEIGHTS, x, y) + p.own_weight;
  precise float mean = (map_at(GATHERED, x, y) + p.own_weight * map_at(REFLECTED, x, y)) * reciprocal(weight);
  precise float light = map_at(DIRECT, x, y) + map_at(GROUND_SHARE, x, y) * mean;
  return light;
}
