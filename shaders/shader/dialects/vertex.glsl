// The default vertex shader, with glslViewer's varyings.
out vec2 v_texcoord;
out vec4 v_position;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  v_texcoord = (vec2(gn_origin) + corner * vec2(gn_extent)) / vec2(gn_size);
  v_position = vec4(v_texcoord * 2.0 - 1.0, 0.0, 1.0);
  gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
