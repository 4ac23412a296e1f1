// Copies pixels unchanged. The node's footprint selects the rectangle.

STRUCT(Crop) {
  int unused; // GLSL has no empty structs.
};

KERNEL(crop, Crop, 1) {
  return source(0, x, y);
}
