// What a preview is told. C includes this too.

STRUCT(Scene) {
  int samples, bounces;
  float relief; // How high the value 1 stands.
};
