// Runs users' programs. Masks use the early depth test, and changed pixels are detected by
// occlusion queries.
#include "device/gl/internal.h"

#include "device/cpu/glsl.h"

#include "shader/lib/select.glsl"

#define UNKNOWN_COST 1000.0 // Per pixel. It is high, so that the first portion is small.

static void use_depth(const Texture *depth, GLenum test, bool writes) {
  gl_attach(GL_DEPTH_ATTACHMENT, depth);
  (depth ? glEnable : glDisable)(GL_DEPTH_TEST);
  glDepthFunc(test);
  glDepthMask(writes);
}

bool gl_program_computes(const GlProgram *program) {
  return program->compute;
}

void gl_draw_custom(Gl *gl, CustomDraw draw) {
  const Draw pass = {.targets = {draw.target, draw.alarm}, .size = draw.size, .cost = UNKNOWN_COST};
  glUseProgram(draw.program->name);
  if (draw.program->compute) {
    gl_run_program(gl, draw.program, draw.pace, &pass);
    return;
  }
  if (draw.depth)
    use_depth(draw.depth, GL_LESS, false);
  if (draw.alarm) {
    glEnablei(GL_BLEND, 1);
    glBlendEquation(GL_MAX);
  }
  gl_run_program(gl, draw.program, draw.pace, &pass);
  if (draw.alarm)
    glDisablei(GL_BLEND, 1);
  if (draw.depth)
    use_depth(NULL, GL_LESS, true);
}

// Runs shaders/shader/select.glsl with colour writes off. It still needs a target of the right
// size.
static void select_pixels(Workspace *space, SizedTexture unwritten, SizedTexture first,
                          SizedTexture second, int channels) {
  const Select params = {channels};
  const Draw draw = {.shader = "shader/select.glsl",
                     PARAMS_OF(params),
                     .sources = {{first.texture}, {second.texture}},
                     .targets = {unwritten.texture},
                     .size = first.size};
  if (space->failed)
    return;
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  space->failed = !gl_draw(workspace_gl(space), &draw, space->error);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

// Quads are drawn at depth 0.5, so they pass where the mask's depth is 1, and fail where it is 0.
SizedTexture gl_draw_mask(Workspace *space, SizedTexture mask) {
  const SizedTexture unwritten = workspace_data_texture(space, TEXELS_U8, mask.size);
  const SizedTexture depth = workspace_data_texture(space, TEXELS_DEPTH, mask.size);
  if (space->failed)
    return depth;
  gl_attach(GL_COLOR_ATTACHMENT0, mask.texture);
  use_depth(depth.texture, GL_ALWAYS, true);
  glClearBufferfv(GL_DEPTH, 0, &(const GLfloat){0});
  glDepthRange(1, 1);
  select_pixels(space, unwritten, mask, (SizedTexture){0}, 0);
  glDepthRange(0, 1);
  use_depth(NULL, GL_LESS, true);
  return depth;
}

bool gl_alarm_was_raised(Workspace *space, SizedTexture alarm) {
  const size_t count = (size_t)(alarm.size.width * alarm.size.height);
  uint8_t *texels = workspace_memory(space, count, 1);
  if (!texels)
    return false;
  gl_attach(GL_COLOR_ATTACHMENT0, alarm.texture);
  glReadPixels(0, 0, (GLsizei)alarm.size.width, (GLsizei)alarm.size.height, GL_RED,
               GL_UNSIGNED_BYTE, texels);
  bool raised = false;
  for (size_t i = 0; i < count; i++)
    raised |= texels[i] != 0;
  return raised;
}

static GLuint query_of(const ChangeDetector *detector, int64_t pass) {
  return detector->queries[pass % DETECTOR_QUERIES];
}

void gl_detector_begin(const ChangeDetector *detector) {
  if (detector->passes > 0)
    glBeginConditionalRender(query_of(detector, detector->passes - 1), GL_QUERY_WAIT);
}

void gl_detector_end(Workspace *space, ChangeDetector *detector, SizedTexture before,
                     SizedTexture after, int channels) {
  if (detector->passes > 0) {
    glEndConditionalRender();
  } else {
    glGenQueries(DETECTOR_QUERIES, detector->queries);
    detector->unwritten = workspace_data_texture(space, TEXELS_U8, before.size);
  }
  glBeginQuery(GL_ANY_SAMPLES_PASSED, query_of(detector, detector->passes++));
  select_pixels(space, detector->unwritten, before, after, channels);
  glEndQuery(GL_ANY_SAMPLES_PASSED);
}

bool gl_detector_is_settled(const ChangeDetector *detector, int lag) {
  GLuint changed = 1;
  if (detector->passes > lag)
    glGetQueryObjectuiv(query_of(detector, detector->passes - 1 - lag), GL_QUERY_RESULT, &changed);
  return !changed;
}

void gl_detector_free(ChangeDetector *detector) {
  if (detector->passes > 0)
    glDeleteQueries(DETECTOR_QUERIES, detector->queries);
}
