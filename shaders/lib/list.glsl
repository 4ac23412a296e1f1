// Constant tables, in both C and GLSL.
#ifndef LIST_GLSL
#define LIST_GLSL

// GLSL gets tables as uniforms, because NVIDIA would copy a constant array into each thread's memory.
#ifdef __STDC__
#define LIST_OF(Type, name) static const Type name[] = {
#define LIST_END }
#else
#define LIST_OF(Type, name) uniform Type name[] = Type[](
#define LIST_END )
#endif

#endif
