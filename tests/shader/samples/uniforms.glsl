uniform vec2 pair; uniform int whole, unused;
uniform uint big;
uniform bool flag;
uniform mat2 turn;
uniform float list[3], steps = 9.0;
uniform sampler2D other;

vec4 kernel(ivec2 p) {
  return vec4(pair.y + turn[1][0], whole + int(big - 4294967290u * uint(flag)), list[2] + steps,
              texelFetch(other, p, 0).g);
}
