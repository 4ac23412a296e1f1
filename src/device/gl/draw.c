// Builds the programs of our kernels, and runs them as quads, sprites or dispatches.
#include <string.h>

#include "base/hash.h"
#include "device/gl/internal.h"
#include "device/gl/source.h"

#include "lib/group.glsl"

#define LIGHT_COST 2.0

// ---- A kernel's program ----

static int target_count(const Draw *draw) {
  int count = 0;
  while (count < MAX_OUTPUTS && draw->targets[count])
    count++;
  return count;
}

// The name of the first target's format, which selects the macros that store to it.
static const char *target_name(const Draw *draw) {
  return gl_texel_formats[draw->targets[0] ? draw->targets[0]->shape.texels : TEXELS_FLOAT].name;
}

static void add_header(Text *text, const Gl *gl, const Draw *draw) {
  text_add(text, "#version %s\n", draw->compute ? "430 core\n#define COMPUTE" : "410 core");
  text_add(text, "%s%s", draw->defines ? draw->defines : "",
           draw->stream ? "#define STREAM\n" : "");
  text_add(text, "#define WRAPS %d\n", draw->wraps);
  if (target_count(draw) > 1)
    text_add(text, "#define OUTPUTS %d\n", target_count(draw));
  text_add(text, "#define TARGET TARGET_%s\n", target_name(draw));
  text_add(text, "#define TEXEL TEXEL_%s\n", target_name(draw));
  if (gl->flushes_denormals)
    text_add(text, "#define FLUSHES_DENORMALS\n");
  shader_add_file(text, "lib/prelude.glsl");
}

static void find_uniforms(GlProgram *program) {
  GLint units[MAX_INPUTS];
  for (int i = 0; i < MAX_INPUTS; i++)
    units[i] = i;
  const GLuint name = program->name;
  glProgramUniform1iv(name, glGetUniformLocation(name, "sources"), MAX_INPUTS, units);
  glProgramUniform1iv(name, glGetUniformLocation(name, "table"), 1, &(const GLint){TABLE_UNIT});
  program->extent = glGetUniformLocation(name, "extent");
  program->origins = glGetUniformLocation(name, "origins");
}

static bool finish_kernel(Gl *gl, GlProgram *program, const Draw *draw, Error *error) {
  Diagnosis diagnosis;
  if (gl_finish_program(gl, program, &diagnosis)) {
    find_uniforms(program);
    return true;
  }
  if (!gl_check(gl, "compile a kernel", error))
    return false;
  return fail(error, "%s cannot compile %s: %s", gl->info.renderer, draw->shader,
              diagnosis.message);
}

static GlProgram *add_kernel(Gl *gl, uint64_t key, const Draw *draw, Error *error) {
  Text kernel = {0}, vertex = {0};
  add_header(&kernel, gl, draw);
  if (draw->fused)
    gl_add_fused_source(&kernel, draw);
  shader_add_kernel(&kernel, draw->shader, draw->kernel);
  if (!strstr(text_string(&kernel), "void main()"))
    shader_add_file(&kernel, "lib/main.glsl");
  if (!draw->compute) {
    add_header(&vertex, gl, draw);
    shader_add_file(&vertex, draw->vertex ? draw->vertex : "engine/quad.vert");
  }
  const ProgramSource source = draw->compute
                                   ? (ProgramSource){.compute = text_string(&kernel)}
                                   : (ProgramSource){text_string(&vertex), text_string(&kernel)};
  GlProgram *program = kernel.failed || vertex.failed ? NULL : gl_add_program(gl, key, source);
  if (!program)
    (void)fail_memory(error);
  buffer_free(&kernel.buffer);
  buffer_free(&vertex.buffer);
  return program;
}

static uint64_t kernel_key(const Draw *draw) {
  uint64_t key = hash_text(hash_number(draw->compute, draw->stream != NULL), target_name(draw));
  key = hash_text(hash_text(key, draw->defines), draw->vertex);
  key = hash_number(hash_number(key, (uint64_t)target_count(draw)), (uint64_t)draw->wraps);
  return hash_text(hash_text(key, draw->shader), draw->kernel);
}

GlProgram *gl_kernel_program(Gl *gl, const Draw *draw, Error *error) {
  const uint64_t key = draw->fused ? gl_fused_key(draw) : kernel_key(draw);
  GlProgram *program = gl_find_program(gl, key);
  return program ? program : add_kernel(gl, key, draw, error);
}

// ---- Running it ----

static void draw_quad(Gl *gl, const Draw *draw, Pass pass) {
  const int count = target_count(draw);
  GLenum attachments[MAX_OUTPUTS] = {GL_COLOR_ATTACHMENT0};
  for (int i = 0; i < count; i++) {
    attachments[i] = GL_COLOR_ATTACHMENT0 + (GLenum)i;
    gl_attach(attachments[i], draw->targets[i]);
  }
  if (count > 1)
    glDrawBuffers(count, attachments);
  glViewport(0, 0, (GLsizei)draw->size.width, (GLsizei)draw->size.height);
  gl_submit(gl, pass);
  if (count > 1)
    glDrawBuffers(1, attachments);
  for (int i = 1; i < count; i++)
    gl_attach(attachments[i], NULL);
}

static void draw_sprites(const Draw *draw) {
  gl_clear_texture(draw->targets[0]);
  glViewport(0, 0, (GLsizei)draw->size.width, (GLsizei)draw->size.height);
  glEnable(GL_BLEND);
  glBlendEquation(GL_FUNC_ADD);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, draw->sprites);
  glDisable(GL_BLEND);
}

static void dispatch(Gl *gl, const Draw *draw, Pass pass) {
  // Only a barrier makes an image store wait for an earlier draw, clear, copy or read.
  if (gl->needs_barrier && draw->targets[0]) {
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    gl->needs_barrier = false;
  }
  for (int i = 0; i < target_count(draw); i++)
    glBindImageTexture((GLuint)i, draw->targets[i]->name, 0, GL_FALSE, 0, GL_WRITE_ONLY,
                       gl_texel_formats[draw->targets[i]->shape.texels].internal_format);
  if (draw->stream)
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, draw->stream->name);
  if (draw->groups[0])
    pass.groups = (Size){draw->groups[0], draw->groups[1]};
  gl_submit(gl, pass);
  glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                  GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                  GL_SHADER_STORAGE_BARRIER_BIT |
                  (draw->stream ? GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT : 0));
}

void gl_run_program(Gl *gl, const GlProgram *program, Pace *pace, const Draw *draw) {
  const Size size = draw->size;
  const Pass pass = {program,
                     pace,
                     size,
                     {divide_up(size.width, GN_GROUP), divide_up(size.height, GN_GROUP)},
                     size_area(size) * (draw->cost > 0 ? draw->cost : LIGHT_COST),
                     draw->progress};
  (program->compute ? dispatch : draw_quad)(gl, draw, pass);
}

// Also unbinds the previous pass's extra sources, because one of them could be this pass's target.
static void bind_sources(Gl *gl, const GlProgram *program, const Draw *draw) {
  int count = MAX_INPUTS;
  while (count > 0 && !draw->sources[count - 1].buffer)
    count--;
  GLint origins[MAX_INPUTS][2];
  for (int i = 0; i < larger(count, gl->bound_sources); i++) {
    gl_bind_texture(i, draw->sources[i].buffer);
    origins[i][0] = (GLint)draw->sources[i].x;
    origins[i][1] = (GLint)draw->sources[i].y;
  }
  gl->bound_sources = count;
  gl_bind_texture(TABLE_UNIT, draw->table);
  if (count > 0)
    glUniform2iv(program->origins, count, origins[0]);
}

bool gl_draw(Gl *gl, const Draw *draw, Error *error) {
  GlProgram *program = gl_kernel_program(gl, draw, error);
  if (!program || (!program->ready && !finish_kernel(gl, program, draw, error)))
    return false;
  glUseProgram(program->name);
  bind_sources(gl, program, draw);
  glUniform2i(program->extent, (GLint)draw->size.width, (GLint)draw->size.height);
  if (draw->params_size)
    gl_bind_params(gl, draw->params, draw->params_size);

  if (draw->vertex)
    draw_sprites(draw);
  else
    gl_run_program(gl, program, &program->pace, draw);
  return true;
}
