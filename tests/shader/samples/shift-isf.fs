/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}]}*/
void main() { gl_FragColor = IMG_PIXEL(inputImage, gl_FragCoord.xy + vec2(-40., -2.)); }
