// Multiplies a colour by alpha.

STRUCT(Weigh) {
  float least; // Alpha is raised to at least this value.
};

FORMULA float weigh(Weigh p, float colour, float alpha) {
  precise float weighed = flushed(colour * max_else(p.least, alpha));
  return weighed;
}

POINTWISE(weigh, Weigh, 2)
