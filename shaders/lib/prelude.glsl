// Stands before every kernel. src/cpu/glsl.h gives the same names to C, so a file that keeps to
// them compiles as both languages.

#define FORMULA
#define UNROLLED
#define MAYBE_UNUSED
#define STRUCT(name) struct name
#define Table sampler2D

// The count of a loop whose spare turns change nothing. C takes `most`, so that the loop unrolls
// and vectorises. A shader takes `needed`, since drivers are slow to compile unrolled loops.
#define TURNS(needed, most) (needed)

// Starts a kernel: a function of the pixel x, y of its rectangle, with parameters `p`.
#define PARAMS(Type) layout(std140) uniform Params { Type p; };
#define KERNEL(name, Type) PARAMS(Type) float kernel(int x, int y)

// Follows the formula of a pointwise node, which takes its parameters and that many values.
#define POINTWISE(name, Type, values)

uniform ivec2 extent;          // The size of the rectangle being computed.
uniform sampler2D sources[12]; // The inputs.
uniform ivec2 origins[12];     // Where the rectangle's first pixel lies in each of them.
uniform sampler2D table;       // The pass's own data from the CPU, such as white noise.

#define source(index, x, y) texelFetch(sources[index], origins[index] + ivec2(x, y), 0).r
#define source_far source // For a place that varies from pixel to pixel.
#define to_float float
#define to_double double
#define to_int int
#define to_uint uint

vec4 entry(Table from, int index) {
  return texelFetch(from, ivec2(index, 0), 0);
}

uint multiply_high(uint a, uint b) {
  uint high, low;
  umulExtended(a, b, high, low);
  return high;
}
