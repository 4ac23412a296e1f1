// Passes of users' programs, with what the rasteriser adds: masks by an early depth test, and
// counts of changed pixels by occlusion queries.
#include <stdlib.h>

#include "gl/internal.h"

static void attach_extra(GLenum attachment, const Texture *surface) {
  glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, surface ? surface->name : 0, 0);
}

static void use_depth(const Texture *depth, GLenum test, bool writes) {
  attach_extra(GL_DEPTH_ATTACHMENT, depth);
  (depth ? glEnable : glDisable)(GL_DEPTH_TEST);
  glDepthFunc(test);
  glDepthMask(writes);
}

static void use_alarm(const Texture *alarm) {
  attach_extra(GL_COLOR_ATTACHMENT1, alarm);
  glDrawBuffers(alarm ? 2 : 1, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
  (alarm ? glEnablei : glDisablei)(GL_BLEND, 1);
  glBlendEquation(GL_MAX);
}

void gl_draw_custom(CustomDraw draw) {
  glUseProgram(draw.program->name);
  if (draw.program->compute) {
    if (draw.alarm)
      glBindImageTexture(1, draw.alarm->name, 0, GL_FALSE, 0, GL_WRITE_ONLY,
                         texel_formats[TEXELS_BYTES].internal_format);
    dispatch(&(Draw){.target = draw.target, .width = draw.width, .height = draw.height});
    return;
  }
  if (draw.depth)
    use_depth(draw.depth, GL_LESS, false);
  if (draw.alarm)
    use_alarm(draw.alarm);
  draw_quad(draw.target, draw.width, draw.height);
  if (draw.alarm)
    use_alarm(NULL);
  if (draw.depth)
    use_depth(NULL, GL_LESS, true);
}

// Runs shaders/select.glsl with nothing written. It still needs a target of the right size.
static bool select_pixels(Gl *gl, Texture *first, Texture *second, int channels, Error *error) {
  const Draw draw = {.shader = "select.glsl",
                     .stage = STAGE_FRAGMENT,
                     .params = &channels,
                     .params_size = sizeof channels,
                     .sources = {{first}, {second}},
                     .target = gl_take_texture(gl, TEXELS_U8, first->width, first->height, error),
                     .width = (int)first->width,
                     .height = (int)first->height};
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  const bool good = draw.target && gl_draw(gl, &draw, error);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  gl_give_back(draw.target);
  return good;
}

// Quads lie at depth 0.5, so they pass where this leaves 1 and fail at 0.
bool gl_draw_mask(Gl *gl, Texture *mask, Texture *depth, Error *error) {
  attach_texture(mask);
  use_depth(depth, GL_ALWAYS, true);
  glClearBufferfv(GL_DEPTH, 0, &(const GLfloat){0});
  glDepthRange(1, 1);
  const bool good = select_pixels(gl, mask, NULL, 0, error);
  glDepthRange(0, 1);
  use_depth(NULL, GL_LESS, true);
  return good;
}

bool gl_alarm_was_raised(Texture *alarm, bool *raised, Error *error) {
  const size_t count = (size_t)(alarm->width * alarm->height);
  uint8_t *texels = calloc(count, 1);
  if (!texels)
    return fail_memory(error);
  attach_texture(alarm);
  glReadPixels(0, 0, (GLsizei)alarm->width, (GLsizei)alarm->height, GL_RED, GL_UNSIGNED_BYTE,
               texels);
  *raised = false;
  for (size_t i = 0; i < count; i++)
    *raised |= texels[i] != 0;
  free(texels);
  return true;
}

static GLuint query_of(const Watch *watch, int64_t pass) {
  return watch->queries[pass % WATCHED_PASSES];
}

void gl_watch_begin(const Watch *watch) {
  if (watch->passes > 0)
    glBeginConditionalRender(query_of(watch, watch->passes - 1), GL_QUERY_WAIT);
}

bool gl_watch_end(Gl *gl, Watch *watch, Texture *before, Texture *after, int channels,
                  Error *error) {
  if (watch->passes > 0)
    glEndConditionalRender();
  else
    glGenQueries(WATCHED_PASSES, watch->queries);
  glBeginQuery(GL_ANY_SAMPLES_PASSED, query_of(watch, watch->passes++));
  const bool good = select_pixels(gl, before, after, channels, error);
  glEndQuery(GL_ANY_SAMPLES_PASSED);
  return good;
}

bool gl_watch_is_settled(const Watch *watch, int lag) {
  GLuint changed = 1;
  if (watch->passes > lag)
    glGetQueryObjectuiv(query_of(watch, watch->passes - 1 - lag), GL_QUERY_RESULT, &changed);
  return !changed;
}

void gl_watch_free(Watch *watch) {
  if (watch->passes > 0)
    glDeleteQueries(WATCHED_PASSES, watch->queries);
}
