/*{
  "INPUTS": [
    {"NAME": "a", "TYPE": "float", "MIN": 2, "MAX": 8},
    {"NAME": "b", "TYPE": "float"},
    {"NAME": "c", "TYPE": "bool"}
  ]
}*/
void main() { gl_FragColor = vec4(a, b, c, 1); }
