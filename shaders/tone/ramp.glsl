// Evaluates up to RAMP_SEGMENTS segments of one channel of a colour ramp. A longer ramp is a chain of nodes,
// and `earlier` is the previous node's result.
#define RAMP_SEGMENTS 8

STRUCT(Ramp) {
  vec4 segments[RAMP_SEGMENTS]; // x is the segment's start, y its value there, and z its slope.
  float first, last;            // The value before the first stop, and the last stop's position.
  int continues;                // 0 for the first node of the chain.
  int count;                    // The segments in use. The spare entries repeat the last one.
};

FORMULA float ramp(Ramp p, float value, float earlier) {
  float at = min_else(value, flushed(p.last));
  precise float colour = p.continues != 0 ? earlier : p.first;
  for (int i = 0; i < ITERATIONS(p.count, RAMP_SEGMENTS); i++) {
    float start = flushed(p.segments[i].x);
    precise float along = p.segments[i].y + flushed(flushed(at - start) * p.segments[i].z);
    colour = at >= start ? along : colour;
  }
  return min(max(colour, 0.0f), 1.0f);
}

POINTWISE(ramp, Ramp, 2)
