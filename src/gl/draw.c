// One pass: a full-screen quad into the framebuffer, or a compute dispatch into an image.
#include "gl/internal.h"

enum { GROUP_WIDTH = 32, GROUP_HEIGHT = 8 }; // As in shaders/lib/main.glsl.

void draw_quad(const Texture *target, int width, int height) {
  attach_texture(target);
  glViewport(0, 0, width, height);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void dispatch(const Draw *draw) {
  if (draw->target)
    glBindImageTexture(0, draw->target->name, 0, GL_FALSE, 0, GL_WRITE_ONLY,
                       texel_formats[draw->target->texels].internal_format);
  if (draw->groups[0])
    glDispatchCompute((GLuint)draw->groups[0], (GLuint)draw->groups[1], 1);
  else
    glDispatchCompute((GLuint)divide_up(draw->width, GROUP_WIDTH),
                      (GLuint)divide_up(draw->height, GROUP_HEIGHT), 1);
  glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                  GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                  GL_SHADER_STORAGE_BARRIER_BIT);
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
    glBufferSubData(GL_UNIFORM_BUFFER, 0, (GLsizeiptr)draw->params_size, draw->params);

  if (draw->stage == STAGE_COMPUTE)
    dispatch(draw);
  else
    draw_quad(draw->target, draw->width, draw->height);
  // Desktop drivers end a submission that runs for seconds, so long passes go one at a time.
  if ((int64_t)draw->width * draw->height >= 1 << 20)
    glFlush();
  return true;
}
