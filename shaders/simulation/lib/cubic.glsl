// Interpolates `tap`, which the including file defines. The result stays within the range of the four
// nearest samples, so advection is stable at any time step.

vec4 interpolate(Spot spot, ivec2 wraps) {
  vec4 across = cubic_weights(spot.fraction.x), down = cubic_weights(spot.fraction.y);
  vec4 sum = vec4(0.0), low = vec4(3e38), high = -low;
  for (int j = 0; j < 4; j++)
    for (int i = 0; i < 4; i++) {
      vec4 value = tap(inside(spot.cell + ivec2(i, j) - 1, wraps));
      sum += across[i] * down[j] * value;
      if (i % 3 != 0 && j % 3 != 0) {
        low = min(low, value);
        high = max(high, value);
      }
    }
  return clamp(sum, low, high);
}
