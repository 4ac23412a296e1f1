uniform sampler2D u_tex0;
uniform vec2 u_tex0Resolution;
void main() {
  gl_FragColor = texture2D(u_tex0, (gl_FragCoord.xy + vec2(-40., -2.)) / u_tex0Resolution);
}
