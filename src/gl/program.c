// Compiles each kernel when it is first drawn, and keeps it for the life of the context.
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "gl/internal.h"
#include "gl/source.h"

bool attach_source(GLuint program, GLenum stage, const char *text, char *log, size_t log_size) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled)
    glGetShaderInfoLog(shader, (GLsizei)log_size, NULL, log);
  glDeleteShader(shader);
  return compiled;
}

bool link_attached(GLuint program, char *log, size_t log_size) {
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (!linked)
    glGetProgramInfoLog(program, (GLsizei)log_size, NULL, log);
  return linked;
}

// Compiles the header and then the files, a list that ends with NULL.
static bool attach_shader(GLuint program, GLenum type, const char *header, const char *const *files,
                          Error *error) {
  Buffer source = {0};
  bool good = buffer_append(&source, header, strlen(header), error);
  for (; good && *files; files++)
    good = append_shader(&source, *files, error);
  Line log = {0};
  good =
      good && (attach_source(program, type, (const char *)source.data, log.text, sizeof log.text) ||
               fail(error, "%s", log.text));
  buffer_free(&source);
  return good;
}

static bool link_program(GLuint program, const Draw *draw, const char *header, Error *error) {
  const bool own_main = strstr(draw->shader, ".comp") != NULL;
  const char *const kernel[] = {"lib/prelude.glsl", draw->shader, own_main ? NULL : "lib/main.glsl",
                                NULL};
  const char *const vertex[] = {"lib/prelude.glsl", draw->vertex ? draw->vertex : "quad.vert",
                                NULL};
  if (draw->stage == STAGE_COMPUTE) {
    if (!attach_shader(program, GL_COMPUTE_SHADER, header, kernel, error))
      return false;
  } else if (!attach_shader(program, GL_VERTEX_SHADER, header, vertex, error) ||
             !attach_shader(program, GL_FRAGMENT_SHADER, header, kernel, error)) {
    return false;
  }
  Line log = {0};
  return link_attached(program, log.text, sizeof log.text) || fail(error, "%s", log.text);
}

static void find_uniforms(Program *program) {
  const GLint units[GL_SOURCES] = {0, 1, 2, 3};
  glUseProgram(program->name);
  glUniform1iv(glGetUniformLocation(program->name, "sources"), GL_SOURCES, units);
  glUniform1i(glGetUniformLocation(program->name, "table"), TABLE_UNIT);
  program->extent = glGetUniformLocation(program->name, "extent");
  program->origins = glGetUniformLocation(program->name, "origins");
}

const Program *find_program(Gl *gl, const Draw *draw, Error *error) {
  Line header = {0};
  line_add(&header, "#version %s\n#define %s\n%s// %s\n",
           draw->stage == STAGE_COMPUTE ? "430 core\n#define COMPUTE" : "410 core",
           draw->stream ? "TARGET_STREAM"
                        : texel_formats[draw->target ? draw->target->texels : TEXELS_PLANE].define,
           draw->defines ? draw->defines : "", draw->shader);
  for (const Program *program = gl->programs; program; program = program->next)
    if (strcmp(program->key, header.text) == 0)
      return program;

  const size_t key_size = strlen(header.text) + 1;
  Program *program = calloc(1, sizeof *program + key_size);
  if (!program) {
    (void)fail_memory(error);
    return NULL;
  }
  program->name = glCreateProgram();
  if (!link_program(program->name, draw, header.text, error)) {
    error_prefix(error, "%s cannot compile %s", gl->info.renderer, draw->shader);
    glDeleteProgram(program->name);
    free(program);
    return NULL;
  }
  find_uniforms(program);
  memcpy(program->key, header.text, key_size);
  program->next = gl->programs;
  gl->programs = program;
  return program;
}

// The programs themselves go with the context.
void free_programs(Gl *gl) {
  while (gl->programs) {
    Program *program = gl->programs;
    gl->programs = program->next;
    free(program);
  }
}
