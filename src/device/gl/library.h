// OpenGL and GLEW are loaded when the first context opens, so that a job on the CPU neither waits
// for them nor needs them. Calls are written as usual, and go through the table here. To call a new
// function, add it to its list.
#pragma once

#include "base/error.h"

// GLEW keeps a pointer to each function that came after OpenGL 1.1. The table holds each pointer's
// address.
#define GLEW_GET_FUN(name) (*gl_library.name)
#define GLEW_NO_GLU
#include <GL/glew.h>

// clang-format off
#define EACH_LATER_FUNCTION(DO) \
  DO(ActiveTexture) DO(AttachShader) DO(BeginConditionalRender) DO(BeginQuery) DO(BindBuffer) \
  DO(BindBufferBase) DO(BindBufferRange) DO(BindFramebuffer) DO(BindImageTexture) \
  DO(BindVertexArray) DO(BlendEquation) DO(BlitFramebuffer) DO(BufferData) DO(BufferStorage) \
  DO(BufferSubData) DO(CheckFramebufferStatus) DO(ClearBufferfv) DO(ClearBufferuiv) \
  DO(ClientWaitSync) DO(CompileShader) DO(CopyBufferSubData) DO(CreateProgram) DO(CreateShader) \
  DO(DeleteBuffers) DO(DeleteProgram) DO(DeleteQueries) DO(DeleteShader) DO(DeleteSync) \
  DO(Disablei) DO(DispatchCompute) DO(DrawArraysInstanced) DO(DrawBuffers) DO(Enablei) \
  DO(EndConditionalRender) DO(EndQuery) DO(FenceSync) DO(FramebufferTexture2D) DO(GenBuffers) \
  DO(GenFramebuffers) DO(GenQueries) DO(GenVertexArrays) DO(GenerateMipmap) DO(GetActiveUniform) \
  DO(GetBufferSubData) DO(GetInteger64v) DO(GetProgramInfoLog) DO(GetProgramiv) \
  DO(GetQueryObjectuiv) DO(GetShaderInfoLog) DO(GetShaderiv) DO(GetStringi) \
  DO(GetUniformLocation) DO(LinkProgram) DO(MapBufferRange) DO(MemoryBarrier) \
  DO(ProgramUniform1fv) DO(ProgramUniform2fv) DO(ProgramUniform3fv) DO(ProgramUniform4fv) \
  DO(ProgramUniform1iv) DO(ProgramUniform2iv) DO(ProgramUniform3iv) DO(ProgramUniform4iv) \
  DO(ProgramUniform1uiv) DO(ProgramUniform2uiv) DO(ProgramUniform3uiv) DO(ProgramUniform4uiv) \
  DO(ProgramUniformMatrix2fv) DO(ProgramUniformMatrix3fv) DO(ProgramUniformMatrix4fv) \
  DO(ShaderSource) DO(Uniform2i) DO(Uniform2iv) DO(UnmapBuffer) DO(UseProgram) \
  DO(MaxShaderCompilerThreadsARB) DO(GetGraphicsResetStatusARB) DO(GenSamplers) DO(BindSampler) \
  DO(SamplerParameteri)

// The functions of OpenGL 1.1. Each also needs a #define below.
#define EACH_FIRST_FUNCTION(DO) \
  DO(BindTexture) DO(BlendFunc) DO(ColorMask) DO(DeleteTextures) DO(DepthFunc) DO(DepthMask) \
  DO(DepthRange) DO(Disable) DO(DrawArrays) DO(Enable) DO(Flush) DO(GenTextures) DO(GetError) \
  DO(GetIntegerv) DO(GetString) DO(PixelStorei) DO(ReadPixels) DO(TexImage2D) DO(TexParameteri) \
  DO(TexParameteriv) DO(TexSubImage2D) DO(Viewport) DO(Scissor)

#define EACH_GLEW_FUNCTION(DO) DO(Init) DO(GetErrorString)
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
#define LATER_MEMBER(name) __typeof__(__glew##name) *__glew##name;
#define FIRST_MEMBER(name) __typeof__(gl##name) *name;
#define GLEW_MEMBER(name) __typeof__(glew##name) *name;
// NOLINTEND(bugprone-macro-parentheses)

typedef struct {
  EACH_LATER_FUNCTION(LATER_MEMBER)
  EACH_FIRST_FUNCTION(FIRST_MEMBER)
  EACH_GLEW_FUNCTION(GLEW_MEMBER)
} GlLibrary;

extern GlLibrary gl_library;

// Call when a context has become current. Only the first successful call fills the table.
bool gl_load_library(Error *error);

#define glBindTexture gl_library.BindTexture
#define glBlendFunc gl_library.BlendFunc
#define glColorMask gl_library.ColorMask
#define glDeleteTextures gl_library.DeleteTextures
#define glDepthFunc gl_library.DepthFunc
#define glDepthMask gl_library.DepthMask
#define glDepthRange gl_library.DepthRange
#define glDisable gl_library.Disable
#define glDrawArrays gl_library.DrawArrays
#define glEnable gl_library.Enable
#define glFlush gl_library.Flush
#define glGenTextures gl_library.GenTextures
#define glGetError gl_library.GetError
#define glGetIntegerv gl_library.GetIntegerv
#define glGetString gl_library.GetString
#define glPixelStorei gl_library.PixelStorei
#define glReadPixels gl_library.ReadPixels
#define glScissor gl_library.Scissor
#define glTexImage2D gl_library.TexImage2D
#define glTexParameteri gl_library.TexParameteri
#define glTexParameteriv gl_library.TexParameteriv
#define glTexSubImage2D gl_library.TexSubImage2D
#define glViewport gl_library.Viewport
#define glewGetErrorString gl_library.GetErrorString
#define glewInit gl_library.Init
