// OpenGL as a device. Its buffers are Textures, and its context is a Gl.
#pragma once

#include "device/device.h"
#include "device/gl/program.h"
#include "device/gl/readback.h"

extern const DeviceFunctions gl_functions;

// Adds the programs that the schedule will need, for gl_compile_programs.
bool gl_prepare(Gl *gl, ShaderKind kind, const Schedule *schedule, Error *error);

static inline ShaderKind gl_shader_kind(const Device *device) {
  return device->computes ? SHADER_COMPUTE : SHADER_FRAGMENT;
}

static inline TextureView texture_view(View view) {
  return (TextureView){view.buffer, (int)view.x, (int)view.y};
}
