void mainImage(out vec4 c, vec2 p) {
  c = vec4(p.x, gl_FragCoord.y * dFdy(p.y), iResolution.y - 37., 1);
}
