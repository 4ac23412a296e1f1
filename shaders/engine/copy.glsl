// Returns its input unchanged. It is used to extract one channel of an RGBA node.

STRUCT(Copy) {
  int unused; // GLSL has no empty structs.
};

FORMULA float copy(Copy p MAYBE_UNUSED, float value) {
  return value;
}

POINTWISE(copy, Copy, 1)
