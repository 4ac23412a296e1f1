// Lets GLSL 1.20 and GLSL ES 1.00 compile in a core context.
#define texture2D gn_texture
#define texture2DLod textureLod
#define texture2DProj textureProj
#define attribute in

// A function, because old shaders may have a variable named texture.
vec4 gn_texture(sampler2D image, vec2 at) {
  return texture(image, at);
}

#ifdef GN_FRAGMENT
vec4 gn_texture(sampler2D image, vec2 at, float bias) {
  return texture(image, at, bias);
}

vec4 gn_result[1];
#define gl_FragColor gn_result[0]
#define gl_FragData gn_result
#define gl_FragCoord gn_place()
#define varying in
#define main gn_main
#else
#define varying out
#endif
