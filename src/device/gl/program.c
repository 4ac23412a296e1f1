// Compiles programs, both ours and users', and caches the most recently used ones by a hash of what
// their source was made from.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device/gl/internal.h"
#include "os/clock.h"

enum { LOG_BYTES = 1 << 16 };

#define MOST_LOADING_MS 8.0 // A program that is ready sooner has come from the driver's cache.

// Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error C1008: ...", others "ERROR: 0:12: ...".
// Sets the line number, and returns the text after the location.
static const char *read_place(const char *line, int *number) {
  const char *place = line + (strncmp(line, "ERROR: ", 7) == 0 ? 7 : 0);
  const size_t digits = strspn(place, "0123456789");
  if (!digits || (place[digits] != ':' && place[digits] != '('))
    return line;
  *number = (int)strtol(place + digits + 1, NULL, 10);
  return place + strspn(place, "0123456789:() ");
}

// Mesa lists the candidates of a call as further errors, each indented.
static void add_candidates(const char *line, Diagnosis *diagnosis) {
  static const char start[] = "error:  ", more[] = "\n  ...";
  char *end = diagnosis->message + strlen(diagnosis->message);
  while ((line = strchr(line, '\n'))) {
    line = read_place(line + 1, &(int){0});
    if (strncmp(line, start, sizeof start - 1) != 0)
      return;
    line += sizeof start - 1 + strspn(line + sizeof start - 1, " ");
    const size_t length = strcspn(line, "\n");
    const size_t room = (size_t)(diagnosis->message + sizeof diagnosis->message - end);
    if (length + 2 * sizeof more > room) {
      snprintf(end, room, more);
      return;
    }
    end += snprintf(end, room, "\n  %.*s", (int)length, line);
  }
}

static void diagnose(const char *log, Diagnosis *diagnosis) {
  // Match the punctuation too, because a warning may quote a variable called "error".
  const char *line = strstr(log, ": error")   ? strstr(log, ": error")
                     : strstr(log, "ERROR: ") ? strstr(log, "ERROR: ")
                                              : log;
  while (line > log && line[-1] != '\n')
    line--;
  line = read_place(line, &diagnosis->line);
  snprintf(diagnosis->message, sizeof diagnosis->message, "%.*s", (int)strcspn(line, "\n"), line);
  add_candidates(line, diagnosis);
}

static const GLenum stages[SHADER_STAGES] = {GL_COMPUTE_SHADER, GL_FRAGMENT_SHADER,
                                             GL_VERTEX_SHADER};

// A driver with compiler threads returns at once, and blocks only when asked for the result.
static void start_compiling(GlProgram *program) {
  if (program->name)
    return;
  program->name = glCreateProgram();
  for (int i = 0; i < SHADER_STAGES; i++) {
    if (!program->texts[i])
      continue;
    program->shaders[i] = glCreateShader(stages[i]);
    glShaderSource(program->shaders[i], 1, &(const char *){program->texts[i]}, NULL);
    glCompileShader(program->shaders[i]);
    glAttachShader(program->name, program->shaders[i]);
    glDeleteShader(program->shaders[i]); // It lives until the program is deleted.
    free(program->texts[i]);
    program->texts[i] = NULL;
  }
  glLinkProgram(program->name);
}

static bool has_linked(const GlProgram *program, Diagnosis *diagnosis) {
  GLint good = GL_FALSE;
  glGetProgramiv(program->name, GL_LINK_STATUS, &good);
  if (good)
    return true;
  char log[LOG_BYTES] = "";
  glGetProgramInfoLog(program->name, LOG_BYTES, NULL, log);
  good = GL_TRUE;
  for (int i = 0; good && i < SHADER_STAGES; i++) {
    if (program->shaders[i])
      glGetShaderiv(program->shaders[i], GL_COMPILE_STATUS, &good);
    if (!good)
      glGetShaderInfoLog(program->shaders[i], LOG_BYTES, NULL, log);
    diagnosis->in_vertex = !good && stages[i] == GL_VERTEX_SHADER;
  }
  diagnose(log, diagnosis);
  return false;
}

static void free_program(GlProgram *program) {
  if (program->name)
    glDeleteProgram(program->name);
  for (int i = 0; i < SHADER_STAGES; i++)
    free(program->texts[i]);
  free(program->uniforms);
  free(program);
}

void gl_free_programs(Gl *gl, int kept) {
  GlProgram **link = &gl->programs;
  for (; *link && kept > 0; kept--)
    link = &(*link)->next;
  while (*link) {
    GlProgram *program = *link;
    *link = program->next;
    free_program(program);
  }
}

static GlProgram *put_first(Gl *gl, GlProgram *program) {
  program->next = gl->programs;
  gl->programs = program;
  return program;
}

GlProgram *gl_find_program(Gl *gl, uint64_t key) {
  for (GlProgram **link = &gl->programs; *link; link = &(*link)->next) {
    GlProgram *program = *link;
    if (program->key == key) {
      *link = program->next;
      return put_first(gl, program);
    }
  }
  return NULL;
}

GlProgram *gl_add_program(Gl *gl, uint64_t key, ProgramSource source) {
  GlProgram *program = calloc(1, sizeof *program);
  if (!program)
    return NULL;
  *program = (GlProgram){.key = key, .compute = source.compute != NULL};
  const char *const texts[SHADER_STAGES] = {source.compute, source.fragment, source.vertex};
  for (int i = 0; i < SHADER_STAGES; i++) {
    program->texts[i] = texts[i] ? strdup(texts[i]) : NULL;
    if (texts[i] && !program->texts[i]) {
      free_program(program);
      return NULL;
    }
  }
  return put_first(gl, program);
}

bool gl_finish_program(Gl *gl, GlProgram *program, Diagnosis *diagnosis) {
  *diagnosis = (Diagnosis){0};
  gl_find_program(gl, program->key); // Moves the program to the front of the list.
  start_compiling(program);
  program->ready = program->compiled = has_linked(program, diagnosis);
  if (program->ready) {
    gl_free_programs(gl, KEPT_PROGRAMS);
    return true;
  }
  gl->programs = program->next;
  free_program(program);
  return false;
}

GlProgram *gl_build_program(Gl *gl, uint64_t key, ProgramSource source, Diagnosis *diagnosis) {
  GlProgram *program = gl_add_program(gl, key, source);
  if (program)
    return gl_finish_program(gl, program, diagnosis) ? program : NULL;
  *diagnosis = (Diagnosis){.message = "out of memory"};
  return NULL;
}

void gl_drop_unstarted(const Device *device) {
  Gl *gl = device->context;
  for (GlProgram **link = &gl->programs; *link;) {
    GlProgram *program = *link;
    if (program->name) {
      link = &program->next;
    } else {
      *link = program->next;
      free_program(program);
      memset(gl->rehearsed, 0, sizeof gl->rehearsed);
    }
  }
}

// NVIDIA's driver reports completion when its own threads are done. It leaves a third of the work
// to the thread that first asks whether the program has linked.
static void finish_if_complete(const Gl *gl, GlProgram *program) {
  GLint complete = GL_TRUE;
  if (gl->compiles_in_parallel)
    glGetProgramiv(program->name, GL_COMPLETION_STATUS_ARB, &complete);
  if (complete)
    glGetProgramiv(program->name, GL_LINK_STATUS, &(GLint){0});
  program->compiled = complete;
}

// A driver without compiler threads compiles synchronously here. Errors are reported when a program
// is first used.
bool gl_compile_programs(const Device *device, int at_once, double *budget_ms) {
  const Gl *gl = device->context;
  int compiling = 0, waiting = 0;
  for (const GlProgram *program = gl->programs; program; program = program->next)
    compiling += program->name && !program->compiled;
  for (GlProgram *program = gl->programs; program; program = program->next) {
    const bool starts = !program->name && compiling < at_once;
    if (*budget_ms > 0 && !program->compiled && (starts || program->name)) {
      const double start_ms = clock_ms();
      start_compiling(program);
      finish_if_complete(gl, program);
      const double ms = clock_ms() - start_ms;
      *budget_ms -= starts && program->compiled && ms < MOST_LOADING_MS ? 0 : ms;
      compiling += starts - program->compiled;
    }
    waiting += !program->compiled;
  }
  return waiting == 0;
}
