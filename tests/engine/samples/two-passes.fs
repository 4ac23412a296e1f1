/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}], "PASSES": [{"TARGET": "t"}, {}]}*/
void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage) + 0.1 * IMG_THIS_PIXEL(t); }
