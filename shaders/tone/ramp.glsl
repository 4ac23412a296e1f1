// Some segments of one channel of a colour ramp. `earlier` is the result of the segments before
// these.
#define RAMP_SEGMENTS 8

STRUCT(Ramp) {
  vec4 segments[RAMP_SEGMENTS]; // Where it starts in x, its colour there in y, its slope in z.
  float first, last;            // The colour before the whole ramp, and where it ends.
  int continues;                // Whether there were segments before.
  int count;                    // Of its segments. The spare ones repeat the last.
};

FORMULA float ramp(Ramp p, float value, float earlier) {
  float at = min_else(value, flushed(p.last));
  precise float colour = p.continues != 0 ? earlier : p.first;
  for (int i = 0; i < TURNS(p.count, RAMP_SEGMENTS); i++) {
    float start = flushed(p.segments[i].x);
    precise float along = p.segments[i].y + flushed(flushed(at - start) * p.segments[i].z);
    colour = at >= start ? along : colour;
  }
  return min(max(colour, 0.0f), 1.0f);
}

POINTWISE(ramp, Ramp, 2)
