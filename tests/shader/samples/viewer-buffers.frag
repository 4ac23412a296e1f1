uniform sampler2D u_buffer0; // 0.5
uniform sampler2D u_buffer1; // 3x7
uniform sampler2D u_doubleBuffer0, u_scene;
uniform vec2 u_resolution;
#define at(image) texture2D(image, vec2(0.5))
void main() {
#if defined(BUFFER_0)
  gl_FragColor = vec4(u_resolution.x);
#elif defined( BUFFER_1 )
  gl_FragColor = at(u_buffer0) + 100.0 * u_resolution.y;
#elif defined(DOUBLE_BUFFER_0)
  gl_FragColor = at(u_doubleBuffer0) + at(u_buffer0);
#elif defined(POSTPROCESSING)
  gl_FragColor = at(u_scene) + vec4(0, 0, 1, 0);
#elif defined(PLATFORM_LINUX)
  gl_FragColor = vec4(at(u_buffer1).r, at(u_doubleBuffer0).r, 1, 1);
#endif
}
