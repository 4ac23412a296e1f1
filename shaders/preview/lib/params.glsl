// The parameters of a preview. C includes this too. In world space, x runs across the picture, z
// down it and y up from it, all in picture widths.

#define LIGHTING_STUDIO 0
#define LIGHTING_DAY 1
#define LIGHTING_EVEN 2 // The same from every side, with no sun.

STRUCT(Scene) {
  vec4 sun; // The direction to the sun.
  vec4 eye, target;
  float zoom;   // The distance to a screen whose shorter side is 1.
  float relief; // The height of the value 1.
  float haze;
  int lighting;
  int samples, bounces;
  int mirrors; // 1 if every other copy of the picture is its mirror image.
};
