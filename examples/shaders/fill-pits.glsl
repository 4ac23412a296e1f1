// Raises each pit of a terrain to the level at which it spills, so that water can run from anywhere
// to the edge (Planchon and Darboux, 2001). It floods everything, then drains until nothing changes.
//
//   gpunoise --size 256 --no-seamless --normalize --as land --shader fill-pits.glsl ground=land until=settled channels=1 -o filled.png

uniform sampler2D ground;

vec4 kernel(ivec2 pixel) {
  float height = texelFetch(ground, pixel, 0).r;
  if (any(equal(pixel, ivec2(0))) || any(equal(pixel, SIZE - 1)))
    return vec4(height);
  if (STEP == 0)
    return vec4(1e30);
  float outlet = min(min(source(pixel + ivec2(1, 0)).r, source(pixel - ivec2(1, 0)).r),
                     min(source(pixel + ivec2(0, 1)).r, source(pixel - ivec2(0, 1)).r));
  return vec4(max(height, min(source(pixel).r, outlet)));
}
