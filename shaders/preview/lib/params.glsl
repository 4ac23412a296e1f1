// What a preview is told. C includes this too. The world's x runs across the picture, z down it and
// y up from it, all in picture widths.

#define LIGHTING_STUDIO 0
#define LIGHTING_DAY 1
#define LIGHTING_EVEN 2 // The same from every side, with no sun.

STRUCT(Scene) {
  vec4 sun; // Towards it.
  vec4 eye, target;
  float zoom;   // The distance to a screen whose shorter side is 1.
  float relief; // How high the value 1 stands.
  float haze;
  int lighting;
  int samples, bounces;
};
