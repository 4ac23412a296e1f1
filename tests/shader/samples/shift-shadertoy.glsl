void mainImage(out vec4 c, vec2 p) {
  c = textureLod(iChannel0, (p + vec2(-40, -2)) / iChannelResolution[0].xy, 0.);
}
