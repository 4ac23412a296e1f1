void main() { gl_FragColor = vec4(
#include "twice.glsl"
#include "twice.glsl"
#undef ONCE
#include "twice.glsl"
); }
