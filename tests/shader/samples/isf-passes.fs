/*{
  "INPUTS": [{"NAME": "part", "TYPE": "long", "DEFAULT": 4}],
  "IMPORTED": {"tall": {"PATH": "tall.npy"}},
  "PASSES": [
    {"TARGET": "sum", "PERSISTENT": true, "FLOAT": true, "WIDTH": "max(1, floor($WIDTH / $part))"},
    {"TARGET": "bytes"},
    {}
  ]
}*/
varying float left;
void main() {
  gl_FragColor =
      PASSINDEX == 0 ? vec4(IMG_THIS_PIXEL(sum).r + 1.5, RENDERSIZE.x, 0., 0.) :
      PASSINDEX == 1 ? IMG_THIS_PIXEL(bytes) + vec4(0.2, 9., 0., 0.) :
      vec4(IMG_THIS_NORM_PIXEL(sum).rg, IMG_THIS_PIXEL(bytes).r + IMG_THIS_PIXEL(bytes).g,
           IMG_NORM_PIXEL(tall, vec2(0.5, 0.75)).r + left);
}
