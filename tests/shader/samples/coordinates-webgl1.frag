#ifdef GL_ES
precision mediump float;
#endif
#extension GL_OES_standard_derivatives : require
uniform vec2 u_resolution;
void main() { gl_FragColor = vec4(gl_FragCoord.xy, u_resolution.x - 45., 1.); }
