STRUCT(Threshold) {
  float level;
};

FORMULA float threshold(Threshold p, float value) {
  return !is_nan(value) && value >= flushed(p.level) ? 1.0f : 0.0f;
}

POINTWISE(threshold, Threshold, 1)
