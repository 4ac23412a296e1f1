// What ISF 2 declares for a shader. The inputs and buffers of its header follow this.
uniform int PASSINDEX, FRAMEINDEX;
uniform float TIME, TIMEDELTA;
uniform vec4 DATE;
uniform vec2 RENDERSIZE;

#define IMG_SIZE(image) vec2(textureSize(image, 0))
#define IMG_NORM_PIXEL(image, at) gn_texture(image, at)
#define IMG_PIXEL(image, at) gn_texture(image, (at) / IMG_SIZE(image))
#define IMG_THIS_NORM_PIXEL(image) gn_texture(image, isf_FragNormCoord)
#define IMG_THIS_PIXEL(image) gn_texture(image, isf_FragNormCoord)
#define vv_FragNormCoord isf_FragNormCoord
#define vv_vertShaderInit isf_vertShaderInit

#ifdef GN_FRAGMENT
#define isf_FragNormCoord (gn_place().xy / vec2(gn_size))
#else
vec2 isf_FragNormCoord;

void isf_vertShaderInit() {
  isf_FragNormCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(isf_FragNormCoord * 2.0 - 1.0, 0.0, 1.0);
}
#endif
