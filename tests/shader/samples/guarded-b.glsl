#include "a.glsl"
#if !defined(B) && 1
#define B
#if 0
#include "c.glsl"
#endif
#include "c.glsl"
float b() { return 2.; }
#endif
