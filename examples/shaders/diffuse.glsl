// Heat spreading on a 5-point stencil. Inside a mask it fills a hole smoothly from the hole's rim.
//
//   gpunoise --size 256 --noise frequency=3 octaves=1 --as hole --noise cellular --normalize --shader diffuse.glsl mask=hole steps=500 channels=1 -o melted.png

uniform float rate = 0.2; // Stable up to 0.25.

vec4 kernel(ivec2 pixel) {
  vec4 here = source(pixel);
  vec4 around = source(pixel + ivec2(1, 0)) + source(pixel - ivec2(1, 0)) +
                source(pixel + ivec2(0, 1)) + source(pixel - ivec2(0, 1));
  return here + rate * (around - 4.0 * here);
}
