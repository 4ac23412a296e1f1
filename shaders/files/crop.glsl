// The pixels of a source as they are. The node's footprint says which.

STRUCT(Crop) {
  int unused; // GLSL has no empty structs.
};

KERNEL(crop, Crop, 1) {
  return source(0, x, y);
}
