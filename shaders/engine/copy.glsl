// The value as it is. It gives one channel of an RGBA node a node of its own.

STRUCT(Copy) {
  int unused; // GLSL has no empty structs.
};

FORMULA float copy(Copy p MAYBE_UNUSED, float value) {
  return value;
}

POINTWISE(copy, Copy, 1)
