#version 300 es
precision highp float;
layout(location = 0) out vec4 c;
void main() { c = vec4(gl_FragCoord.xy, 0, 1); }
