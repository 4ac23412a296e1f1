#include "gl/program.h"

#include <stdlib.h>
#include <string.h>

#include "gl/internal.h"

enum { KEPT_PROGRAMS = 256, LOG_BYTES = 1 << 16 };

// Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error C1008: ...", others "ERROR: 0:12: ...".
static void diagnose(const char *log, Diagnosis *diagnosis) {
  // A warning may quote a variable of that name.
  const char *line = strstr(log, ": error")   ? strstr(log, ": error")
                     : strstr(log, "ERROR: ") ? strstr(log, "ERROR: ")
                                              : log;
  while (line > log && line[-1] != '\n')
    line--;
  const char *place = line + (strncmp(line, "ERROR: ", 7) == 0 ? 7 : 0);
  const size_t digits = strspn(place, "0123456789");
  if (digits && (place[digits] == ':' || place[digits] == '(')) {
    diagnosis->line = (int)strtol(place + digits + 1, NULL, 10);
    line = place + strspn(place, "0123456789:() ");
  }
  line_add(&diagnosis->message, "%.*s", (int)strcspn(line, "\n"), line);
}

static bool attach_source(GLuint program, GLenum stage, const char *text, char log[LOG_BYTES]) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled)
    glGetShaderInfoLog(shader, LOG_BYTES, NULL, log);
  glDeleteShader(shader);
  return compiled;
}

static bool compile_and_link(GLuint program, ProgramSource source, Diagnosis *diagnosis) {
  const GLenum stages[] = {GL_COMPUTE_SHADER, GL_FRAGMENT_SHADER, GL_VERTEX_SHADER};
  const char *const texts[] = {source.compute, source.fragment, source.vertex};
  char log[LOG_BYTES] = "";
  for (int i = 0; i < COUNT(stages); i++)
    if (texts[i] && !attach_source(program, stages[i], texts[i], log)) {
      diagnosis->in_vertex = stages[i] == GL_VERTEX_SHADER;
      diagnose(log, diagnosis);
      return false;
    }
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked)
    return true;
  glGetProgramInfoLog(program, LOG_BYTES, NULL, log);
  diagnose(log, diagnosis);
  return false;
}

static void free_program(Program *program) {
  glDeleteProgram(program->name);
  free(program->uniforms);
  free(program);
}

void gl_free_programs(Gl *gl, int kept) {
  Program **link = &gl->programs;
  for (; *link && kept > 0; kept--)
    link = &(*link)->next;
  while (*link) {
    Program *program = *link;
    *link = program->next;
    free_program(program);
  }
}

static Program *put_first(Gl *gl, Program *program) {
  program->next = gl->programs;
  gl->programs = program;
  return program;
}

Program *gl_find_program(Gl *gl, uint64_t key) {
  for (Program **link = &gl->programs; *link; link = &(*link)->next) {
    Program *program = *link;
    if (program->key == key) {
      *link = program->next;
      return put_first(gl, program);
    }
  }
  return NULL;
}

Program *gl_build_program(Gl *gl, uint64_t key, ProgramSource source, Diagnosis *diagnosis) {
  *diagnosis = (Diagnosis){0};
  Program *program = calloc(1, sizeof *program);
  if (!program) {
    line_add(&diagnosis->message, "out of memory");
    return NULL;
  }
  *program = (Program){.key = key, .name = glCreateProgram(), .compute = source.compute != NULL};
  if (!compile_and_link(program->name, source, diagnosis)) {
    free_program(program);
    return NULL;
  }
  gl_free_programs(gl, KEPT_PROGRAMS - 1);
  return put_first(gl, program);
}
