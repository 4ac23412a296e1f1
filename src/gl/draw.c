// One pass: a full-screen quad or sprites into the framebuffer, or a compute dispatch into an
// image.
#include "gl/internal.h"

#include "lib/group.glsl"

enum { FLUSHED_PIXELS = 1 << 23 };

void draw_quad(const Texture *target, int width, int height) {
  attach_texture(target);
  glViewport(0, 0, width, height);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void draw_sprites(const Draw *draw) {
  gl_clear_surface(draw->target);
  glViewport(0, 0, draw->width, draw->height);
  glEnable(GL_BLEND);
  glBlendEquation(GL_FUNC_ADD);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, draw->sprites);
  glDisable(GL_BLEND);
}

void dispatch(const Draw *draw) {
  if (draw->target)
    glBindImageTexture(0, draw->target->name, 0, GL_FALSE, 0, GL_WRITE_ONLY,
                       texel_formats[draw->target->texels].internal_format);
  if (draw->stream)
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, draw->stream->buffer);
  if (draw->groups[0])
    glDispatchCompute((GLuint)draw->groups[0], (GLuint)draw->groups[1], 1);
  else
    glDispatchCompute((GLuint)divide_up(draw->width, GN_GROUP),
                      (GLuint)divide_up(draw->height, GN_GROUP), 1);
  glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                  GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                  GL_SHADER_STORAGE_BARRIER_BIT |
                  (draw->stream ? GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT : 0));
}

bool gl_draw(Gl *gl, const Draw *draw, Error *error) {
  const Program *program = find_program(gl, draw, error);
  if (!program)
    return false;
  glUseProgram(program->name);
  GLint origins[GL_SOURCES][2];
  // Unused units are emptied too, since a texture left on one could be this pass's target.
  for (int i = 0; i < GL_SOURCES; i++) {
    bind_texture(i, draw->sources[i].texture);
    origins[i][0] = draw->sources[i].x;
    origins[i][1] = draw->sources[i].y;
  }
  bind_texture(TABLE_UNIT, draw->table);
  glUniform2iv(program->origins, GL_SOURCES, origins[0]);
  glUniform2i(program->extent, draw->width, draw->height);
  if (draw->params_size)
    bind_params(gl, draw->params, draw->params_size);

  if (draw->stage == STAGE_COMPUTE)
    dispatch(draw);
  else if (draw->vertex)
    draw_sprites(draw);
  else
    draw_quad(draw->target, draw->width, draw->height);
  // Desktop drivers end a submission that runs for seconds, so queued work is sent in parts.
  gl->unflushed_pixels += (int64_t)draw->width * draw->height;
  if (gl->unflushed_pixels >= FLUSHED_PIXELS) {
    gl->unflushed_pixels = 0;
    glFlush();
  }
  return true;
}
