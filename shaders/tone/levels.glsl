// Maps low..high to 0..1, clamped, with both ends exact.

STRUCT(Levels) {
  float prescale;  // A power of two that prevents overflow. It is negative if low > high.
  float low, high; // Times the prescale.
  float scale;     // 1 / (high - low), or 0 for an empty range, which maps everything to 0.5.
};

FORMULA float levels(Levels p, float given) {
  float low = flushed(p.low), high = flushed(p.high);
  precise float value = flushed(given * p.prescale);
  precise float t = flushed(flushed(value - low) * p.scale);
  float clamped = value >= high ? 1.0f : value <= low ? 0.0f : t > 1.0f ? 1.0f : t;
  return p.scale == 0.0f ? 0.5f : keep_nan(given, clamped);
}

POINTWISE(levels, Levels, 1)
