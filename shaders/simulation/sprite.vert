// Makes a square for each sprite. A sprite is two texels. The first has its centre and radius in
// pixels, and the second has its colour and opacity.
#include "simulation/lib/bodies.glsl"

out vec2 corner;
flat out vec4 colour;

void main() {
  ivec2 at = ivec2(gl_InstanceID % BODY_ROW * 2, gl_InstanceID / BODY_ROW);
  vec4 disc = texelFetch(sources[0], at, 0);
  colour = texelFetch(sources[0], at + ivec2(1, 0), 0);
  corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  gl_Position = vec4((disc.xy + corner * disc.z) / vec2(extent) * 2.0 - 1.0, 0.0, 1.0);
}
