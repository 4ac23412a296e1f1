// Adds a constant to every element of an array.
//
//   gpunoise -i numbers.npy --shader add.glsl amount=2.5 channels=1 -o sums.csv

uniform float amount = 1.0;

vec4 kernel(ivec2 pixel) {
  return source(pixel) + vec4(vec3(amount), 0.0);
}
