// Compiles users' programs, and asks them for their uniforms.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gl/internal.h"

enum { KEPT_PROGRAMS = 32 };

static const struct {
  GLenum type;
  char kind;
  int components;
} types[] = {
    {GL_FLOAT, 'f', 1},
    {GL_FLOAT_VEC2, 'f', 2},
    {GL_FLOAT_VEC3, 'f', 3},
    {GL_FLOAT_VEC4, 'f', 4},
    {GL_INT, 'i', 1},
    {GL_INT_VEC2, 'i', 2},
    {GL_INT_VEC3, 'i', 3},
    {GL_INT_VEC4, 'i', 4},
    {GL_UNSIGNED_INT, 'u', 1},
    {GL_UNSIGNED_INT_VEC2, 'u', 2},
    {GL_UNSIGNED_INT_VEC3, 'u', 3},
    {GL_UNSIGNED_INT_VEC4, 'u', 4},
    {GL_BOOL, 'b', 1},
    {GL_BOOL_VEC2, 'b', 2},
    {GL_BOOL_VEC3, 'b', 3},
    {GL_BOOL_VEC4, 'b', 4},
    {GL_FLOAT_MAT2, 'm', 4},
    {GL_FLOAT_MAT3, 'm', 9},
    {GL_FLOAT_MAT4, 'm', 16},
    {GL_SAMPLER_2D, 's', 1},
};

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

static bool build(GLuint program, CustomSource source, Diagnosis *diagnosis) {
  const GLenum stages[] = {GL_COMPUTE_SHADER, GL_FRAGMENT_SHADER, GL_VERTEX_SHADER};
  const char *const texts[] = {source.compute, source.fragment, source.vertex};
  char log[1 << 16] = "";
  bool good = true;
  for (int i = 0; good && i < COUNT(stages); i++) {
    good = !texts[i] || attach_source(program, stages[i], texts[i], log, sizeof log);
    diagnosis->in_vertex = !good && stages[i] == GL_VERTEX_SHADER;
  }
  if (good && link_attached(program, log, sizeof log))
    return true;
  diagnose(log, diagnosis);
  return false;
}

static void read_uniforms(CustomProgram *program) {
  int unit = FIRST_CUSTOM_UNIT;
  for (int index = 0; index < program->uniform_count; index++) {
    Uniform *uniform = &program->uniforms[index];
    glGetActiveUniform(program->name, (GLuint)index, sizeof uniform->name, NULL, &uniform->count,
                       &uniform->type, uniform->name);
    uniform->location = glGetUniformLocation(program->name, uniform->name);
    const size_t length = strlen(uniform->name);
    uniform->array = length > 3 && strcmp(uniform->name + length - 3, "[0]") == 0;
    if (uniform->array)
      uniform->name[length - 3] = 0;
    for (int i = 0; i < COUNT(types) && uniform->location >= 0; i++)
      if (types[i].type == uniform->type) {
        uniform->kind = types[i].kind;
        uniform->components = types[i].components;
      }
    if (uniform->kind != 's')
      continue;
    // A command sets only the first of an array, and the others get a unit that stays empty.
    GLint units[MAX_UNIFORM_VALUES] = {uniform->unit = unit++};
    const int count = (int)smaller(uniform->count, MAX_UNIFORM_VALUES);
    for (int i = 1; i < count; i++)
      units[i] = EMPTY_UNIT;
    glProgramUniform1iv(program->name, uniform->location, count, units);
  }
}

static void free_program(CustomProgram *program) {
  glDeleteProgram(program->name);
  free(program->uniforms);
  free(program->key);
  free(program);
}

// Takes the key over.
static CustomProgram *new_program(CustomSource source, char *key, Diagnosis *diagnosis) {
  CustomProgram *program = calloc(1, sizeof *program);
  if (!program) {
    free(key);
    return NULL;
  }
  *program =
      (CustomProgram){.name = glCreateProgram(), .key = key, .compute = source.compute != NULL};
  if (build(program->name, source, diagnosis)) {
    glGetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &program->uniform_count);
    program->uniforms = calloc((size_t)program->uniform_count + 1, sizeof(Uniform));
  }
  if (!program->uniforms) {
    free_program(program);
    return NULL;
  }
  read_uniforms(program);
  return program;
}

void free_custom_programs(Gl *gl, int kept) {
  CustomProgram **link = &gl->custom_programs;
  for (; *link && kept > 0; kept--)
    link = &(*link)->next;
  while (*link) {
    CustomProgram *program = *link;
    *link = program->next;
    free_program(program);
  }
}

static CustomProgram *find_or_make(Gl *gl, CustomSource source, Diagnosis *diagnosis) {
  char *key = NULL;
  if (asprintf(&key, "%s\n%s%s", source.sharing, source.compute ? source.compute : source.vertex,
               source.compute ? "" : source.fragment) < 0)
    return NULL;
  for (CustomProgram *program = gl->custom_programs; program; program = program->next)
    if (strcmp(program->key, key) == 0) {
      free(key);
      return program;
    }
  CustomProgram *program = new_program(source, key, diagnosis);
  if (program) {
    free_custom_programs(gl, KEPT_PROGRAMS - 1);
    program->next = gl->custom_programs;
    gl->custom_programs = program;
  }
  return program;
}

CustomProgram *gl_custom_program(Gl *gl, CustomSource source, Diagnosis *diagnosis) {
  *diagnosis = (Diagnosis){0};
  CustomProgram *program = find_or_make(gl, source, diagnosis);
  if (!program && !diagnosis->message.text[0])
    line_add(&diagnosis->message, "out of memory");
  for (int i = 0; program && i < program->uniform_count; i++)
    gl_set_sampler(&program->uniforms[i], NULL);
  return program;
}

const Uniform *gl_uniform_at(const CustomProgram *program, int index) {
  return index < program->uniform_count ? &program->uniforms[index] : NULL;
}

const Uniform *gl_uniform_named(const CustomProgram *program, const char *name) {
  for (int i = 0; i < program->uniform_count; i++)
    if (strcmp(program->uniforms[i].name, name) == 0)
      return &program->uniforms[i];
  return NULL;
}

void gl_set_uniform(const CustomProgram *program, const Uniform *uniform, const double *values,
                    int count) {
  if (!uniform || !uniform->kind || uniform->kind == 's')
    return;
  GLfloat reals[MAX_UNIFORM_VALUES];
  GLuint wholes[MAX_UNIFORM_VALUES];
  for (int i = 0; i < count; i++) {
    reals[i] = (GLfloat)values[i];
    wholes[i] =
        uniform->kind == 'i' || uniform->kind == 'u' ? (GLuint)(int64_t)values[i] : values[i] != 0;
  }
  const PFNGLPROGRAMUNIFORM1FVPROC set_reals[] = {glProgramUniform1fv, glProgramUniform2fv,
                                                  glProgramUniform3fv, glProgramUniform4fv};
  const PFNGLPROGRAMUNIFORM1IVPROC set_ints[] = {glProgramUniform1iv, glProgramUniform2iv,
                                                 glProgramUniform3iv, glProgramUniform4iv};
  const PFNGLPROGRAMUNIFORM1UIVPROC set_uints[] = {glProgramUniform1uiv, glProgramUniform2uiv,
                                                   glProgramUniform3uiv, glProgramUniform4uiv};
  const PFNGLPROGRAMUNIFORMMATRIX2FVPROC set_matrices[] = {
      glProgramUniformMatrix2fv, glProgramUniformMatrix3fv, glProgramUniformMatrix4fv};
  const int size = uniform->components, elements = (int)smaller(count / size, uniform->count);
  if (uniform->kind == 'm')
    set_matrices[size == 4   ? 0
                 : size == 9 ? 1
                             : 2](program->name, uniform->location, elements, GL_FALSE, reals);
  else if (uniform->kind == 'f')
    set_reals[size - 1](program->name, uniform->location, elements, reals);
  else if (uniform->kind == 'u')
    set_uints[size - 1](program->name, uniform->location, elements, wholes);
  else
    set_ints[size - 1](program->name, uniform->location, elements, (const GLint *)wholes);
}

void gl_set_sampler(const Uniform *uniform, const Texture *surface) {
  if (uniform && uniform->kind == 's')
    bind_texture(uniform->unit, surface);
}
