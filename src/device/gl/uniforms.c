// Lists and sets the uniforms of users' programs.
#include <stdlib.h>
#include <string.h>

#include "device/gl/internal.h"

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

static void read_uniforms(GlProgram *program) {
  int unit = FIRST_CUSTOM_UNIT;
  for (int index = 0; index < program->uniform_count; index++) {
    Uniform *uniform = &program->uniforms[index];
    GLenum type = 0;
    glGetActiveUniform(program->name, (GLuint)index, sizeof uniform->name, NULL, &uniform->count,
                       &type, uniform->name);
    uniform->location = glGetUniformLocation(program->name, uniform->name);
    const size_t length = strlen(uniform->name);
    uniform->array = length > 3 && strcmp(uniform->name + length - 3, "[0]") == 0;
    if (uniform->array)
      uniform->name[length - 3] = 0;
    for (int i = 0; i < COUNT(types) && uniform->location >= 0; i++)
      if (types[i].type == type) {
        uniform->kind = types[i].kind;
        uniform->components = types[i].components;
      }
    if (uniform->kind != 's')
      continue;
    // A command can set only the first sampler of an array. The others get a unit with no texture.
    GLint units[MAX_UNIFORM_VALUES] = {uniform->unit = unit++};
    const int count = (int)smaller(uniform->count, MAX_UNIFORM_VALUES);
    for (int i = 1; i < count; i++)
      units[i] = EMPTY_UNIT;
    glProgramUniform1iv(program->name, uniform->location, count, units);
  }
}

bool gl_prepare_uniforms(GlProgram *program, Error *error) {
  if (!program->uniforms) {
    GLint count = 0;
    glGetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &count);
    program->uniforms = calloc((size_t)count + 1, sizeof(Uniform));
    if (!program->uniforms)
      return fail_memory(error);
    program->uniform_count = count;
    read_uniforms(program);
  }
  return true;
}

const Uniform *gl_uniform_at(const GlProgram *program, int index) {
  return index < program->uniform_count ? &program->uniforms[index] : NULL;
}

const Uniform *gl_uniform_named(const GlProgram *program, const char *name) {
  for (int i = 0; i < program->uniform_count; i++)
    if (strcmp(program->uniforms[i].name, name) == 0)
      return &program->uniforms[i];
  return NULL;
}

void gl_set_uniform(const GlProgram *program, const Uniform *uniform, const double *values,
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

void gl_set_sampler(const Uniform *uniform, const Texture *texture) {
  if (!uniform || uniform->kind != 's')
    return;
  gl_bind_texture(uniform->unit, texture);
  glBindSampler((GLuint)uniform->unit, 0);
}

void gl_clear_samplers(const GlProgram *program) {
  for (int i = 0; i < program->uniform_count; i++)
    gl_set_sampler(&program->uniforms[i], NULL);
}

void gl_set_filtering(Gl *gl, const Uniform *uniform, Filtering filtering) {
  static const GLint filters[FILTERS] = {0, GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
  static const GLint wraps[WRAPS] = {0, GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
  if (!uniform || uniform->kind != 's' || !filtering.filter || !filtering.wrap)
    return;
  GLuint *sampler = &gl->filterings[filtering.filter][filtering.wrap];
  if (!*sampler) {
    glGenSamplers(1, sampler);
    glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, filters[filtering.filter]);
    glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER,
                        filtering.filter == FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[filtering.wrap]);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[filtering.wrap]);
  }
  glBindSampler((GLuint)uniform->unit, *sampler);
}

void gl_set_element(const GlProgram *program, const char *array, int index,
                    const double values[3]) {
  Line name = {0};
  line_add(&name, "%s[%d]", array, index);
  const Uniform *uniform = gl_uniform_named(program, array);
  if (!uniform)
    return;
  Uniform element = *uniform;
  element.location = glGetUniformLocation(program->name, name.text);
  gl_set_uniform(program, &element, values, 3);
}
