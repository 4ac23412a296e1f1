/*{
  "ISFVSN": "2",
  "DESCRIPTION": "Spreads the bright parts of an image. gpunoise --noise cellular --invert --shader glow.fs level=0.75 -o glow.png",
  "INPUTS": [
    {"NAME": "inputImage", "TYPE": "image"},
    {"NAME": "level", "TYPE": "float", "DEFAULT": 0.5},
    {"NAME": "tint", "TYPE": "color", "DEFAULT": [2.0, 1.2, 0.4, 1.0]}
  ],
  "PASSES": [{"TARGET": "across", "FLOAT": true}, {}]
}*/

const int RADIUS = 4;

// The first pass averages what is above the level along each row; the second, down each column.
void main() {
  vec3 sum = vec3(0.0);
  for (int i = -RADIUS; i <= RADIUS; i++) {
    if (PASSINDEX == 0)
      sum += max(IMG_PIXEL(inputImage, gl_FragCoord.xy + vec2(i, 0)).rgb - level, 0.0);
    else
      sum += IMG_PIXEL(across, gl_FragCoord.xy + vec2(0, i)).rgb;
  }
  vec3 mean = sum / float(2 * RADIUS + 1);
  gl_FragColor = PASSINDEX == 0 ? vec4(mean, 1.0) : IMG_THIS_PIXEL(inputImage) + vec4(tint.rgb * mean, 0.0);
}
