// A Shadertoy-style picture: a sun over a sea, whose waves loop every 2 pi seconds.
//
//   gpunoise --size 320x180 --slices 16 --shader sunset.glsl time=0..6.283185 -o flipbook.png

vec3 sky(vec2 at) {
  vec3 air = mix(vec3(1.0, 0.55, 0.25), vec3(0.15, 0.12, 0.4), smoothstep(0.0, 0.55, at.y));
  float from_sun = length(at - vec2(0.0, 0.14));
  air += vec3(0.5, 0.25, 0.05) * exp(-7.0 * from_sun);
  return mix(vec3(1.8, 1.3, 0.7), air, smoothstep(0.1, 0.106, from_sun));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 at = (fragCoord - vec2(0.5, 0.4) * iResolution.xy) / iResolution.y;
  vec3 colour = sky(at);
  if (at.y < 0.0) {
    float far = 1.0 / (0.04 - at.y);
    float wave = sin(9.0 * far + iTime + 2.0 * sin(2.5 * at.x * far)) + 0.5 * sin(23.0 * far - 2.0 * iTime);
    colour = vec3(0.6, 0.6, 0.75) * sky(vec2(at.x - 0.09 * at.y * wave, -at.y * (1.0 + 0.25 * wave)));
  }
  fragColor = vec4(colour, 1.0);
}
