// Puts a user's code between the files of shaders/dialects/, and traces errors back to it.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "gl/source.h"
#include "shader/shader.h"

static const char *const noise_functions[] = {"perlin", "value_noise", "simplex", "cellular",
                                              "white_noise"};

// The text of one stage. Appending does nothing after a failure.
typedef struct {
  Buffer text;
  int lines_before; // The user's code.
  Error *error;
  bool failed;
} StageText;

PRINTF_LIKE(2) static void add(StageText *to, const char *format, ...) {
  Line line;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line.text, sizeof line.text, format, arguments);
  va_end(arguments);
  to->failed = to->failed || !buffer_append(&to->text, line.text, strlen(line.text), to->error);
}

static void add_file(StageText *to, const char *name) {
  to->failed = to->failed || !append_shader(&to->text, name, to->error);
}

static bool borrows(const Shader *shader, const char *function) {
  return code_mentions(&shader->code, function) && !code_declares(&shader->code, function);
}

bool shader_uses_noise(const Shader *shader) {
  for (int i = 0; shader->dialect == DIALECT_NATIVE && i < COUNT(noise_functions); i++)
    if (borrows(shader, noise_functions[i]))
      return true;
  return false;
}

// Renames the library's functions and types while it is read, and afterwards drops all its macros.
static void hide_names(StageText *to, const char *library, bool after) {
  for (Token before = {.start = ""}, token; (token = next_token(&library)).length; before = token) {
    const bool macro = token_is(before, "#") && token_is(token, "define");
    const bool named =
        !token_is(before, "define") && (token_is(token, "FORMULA") || token_is(token, "STRUCT"));
    const char *rest = library;
    if (named)
      next_token(&rest);
    const Token name = next_token(&rest);
    if (after && (macro || named))
      add(to, "#undef %.*s\n", (int)name.length, name.start);
    else if (named)
      add(to, "#define %.*s gn_own_%.*s\n", (int)name.length, name.start, (int)name.length,
          name.start);
  }
}

static void add_native(StageText *to, const Shader *shader) {
  add_file(to, "dialects/native.glsl");
  if (!code_declares(&shader->code, "TIME") && !code_has_uniform(&shader->code, "TIME"))
    add(to, "uniform float TIME;\n");
  if (!code_declares(&shader->code, "SLICE") && !code_has_uniform(&shader->code, "SLICE"))
    add(to, "uniform int SLICE;\n");
  if (!shader_uses_noise(shader))
    return;
  StageText library = {.error = to->error};
  add_file(&library, "dialects/noise.glsl");
  to->failed |= library.failed;
  if (!to->failed) {
    hide_names(to, (const char *)library.text.data, false);
    add_file(to, "dialects/noise.glsl");
    hide_names(to, (const char *)library.text.data, true);
  }
  buffer_free(&library.text);
  for (int i = 0; i < COUNT(noise_functions); i++)
    if (borrows(shader, noise_functions[i]))
      add(to, "#define %s gn_%s\n", noise_functions[i], noise_functions[i]);
}

static void add_isf_image(StageText *to, const char *name) {
  add(to, "uniform sampler2D %s;\n#define _%s_imgSize IMG_SIZE(%s)\n", name, name, name);
  add(to, "#define _%s_imgRect vec4(0.0, 0.0, IMG_SIZE(%s))\n#define _%s_flip false\n", name, name,
      name);
}

static void add_isf(StageText *to, const Isf *isf) {
  add_file(to, "dialects/isf.glsl");
  for (const IsfInput *input = isf->inputs; input < isf->inputs + isf->input_count; input++)
    if (input->count == 0)
      add_isf_image(to, input->name);
    else
      add(to, "uniform %s %s;\n", input->type, input->name);
  for (int i = 0; i < isf->pass_count; i++)
    if (isf->passes[i].target && isf->passes[i].buffer == i)
      add_isf_image(to, isf->passes[i].target);
}

static void blank(const char *from, const char *to) {
  for (char *letter = (char *)from; letter < to; letter++)
    *letter = *letter == '\n' ? '\n' : ' ';
}

// Makes a global of the shader's own `out vec4`, for our main to copy, and returns its name.
static Token capture_output(const char *text) {
  const char *layout = NULL;
  int depth = 0;
  for (Token token; (token = next_token(&text)).length;) {
    depth += (strchr("({", *token.start) != NULL) - (strchr(")}", *token.start) != NULL);
    layout = token_is(token, "layout") ? token.start : *token.start == ';' ? NULL : layout;
    if (depth != 0 || !token_is(token, "out"))
      continue;
    const char *rest = text;
    Token type = next_token(&rest);
    if (!token_is(type, "vec4"))
      type = next_token(&rest);
    if (token_is(type, "vec4")) {
      blank(layout ? layout : token.start, text);
      return next_token(&rest);
    }
  }
  return (Token){0};
}

// #extension must come before any declaration, so those lines move up. "require" becomes "enable",
// since WebGL's extensions are part of the core here.
static void add_extensions(StageText *to, const Code *code) {
  const char *text = (const char *)code->text.data;
  for (Token before = {.start = ""}, token; (token = next_token(&text)).length; before = token)
    if (token_is(before, "#") && token_is(token, "extension")) {
      const Token name = next_token(&text);
      add(to, "#extension %.*s : enable\n", (int)name.length, name.start);
    }
}

static void add_code(StageText *to, const Code *code, bool captures) {
  const size_t start = to->text.size;
  for (size_t i = 0; i < start; i++)
    to->lines_before += to->text.data[i] == '\n';
  to->failed = to->failed || !buffer_append(&to->text, code->text.data, code->text.size, to->error);
  if (to->failed)
    return;
  const char *text = (const char *)to->text.data + start;
  const Token output = captures ? capture_output(text) : (Token){0};
  for (Token before = {.start = ""}, token; (token = next_token(&text)).length; before = token)
    if (token_is(before, "#") && token_is(token, "extension"))
      blank(before.start, text + strcspn(text, "\n"));
  if (output.length && !code_mentions(code, "gl_FragColor"))
    add(to, "#define GN_OUTPUT %.*s\n", (int)output.length, output.start);
  else
    add(to, "#define GN_OUTPUT gn_result[0]\n");
}

bool has_loop_budget(const Gl *gl) {
  return strstr(gl_info(gl)->renderer, "llvmpipe") != NULL;
}

// `code` is NULL for our own vertex shader.
static void write_stage(StageText *to, const ShaderRun *run, const Gl *gl, const char *version,
                        const char *stage, const Code *code) {
  static const char *const dialects[] = {"NATIVE", "SHADERTOY", "VIEWER", "ISF"};
  const Shader *shader = &run->shader;
  add(to, "#version %s\n#define GN_%s\n#define GN_%s\n%s%s%s", version, stage,
      dialects[shader->dialect], has_loop_budget(gl) ? "#define GN_LOOP_BUDGET\n" : "",
      run->picture->seamless ? "#define GN_WRAPS\n" : "",
      run->mask_input != NO_INPUT ? "#define GN_MASKED\n" : "");
  if (run->steps > 1 && shader->current && run->channels > 1)
    add(to, "#define GN_FEEDBACK\n");
  if (code)
    add_extensions(to, code);
  add_file(to, "dialects/common.glsl");
  if (!code) {
    add_file(to, "dialects/vertex.glsl");
    return;
  }
  if (shader->dialect == DIALECT_NATIVE)
    add_native(to, shader);
  else
    add_file(to, shader->dialect == DIALECT_SHADERTOY ? "dialects/shadertoy.glsl"
                                                      : "dialects/legacy.glsl");
  // A Shadertoy file that someone has given a main may still count on these.
  static const char *const borrowed[][2] = {
      {"vec3", "iResolution"}, {"float", "iTime"}, {"vec4", "iMouse"}};
  for (int i = 0; shader->dialect == DIALECT_VIEWER && i < COUNT(borrowed); i++)
    if (borrows(shader, borrowed[i][1]) && !code_has_uniform(code, borrowed[i][1]))
      add(to, "uniform %s %s;\n", borrowed[i][0], borrowed[i][1]);
  if (shader->dialect == DIALECT_ISF)
    add_isf(to, &shader->isf);
  add_code(to, code, shader->dialect == DIALECT_VIEWER);
  if (code == &shader->code)
    add_file(to, "dialects/main.glsl");
}

static bool explain(const Diagnosis *diagnosis, const Code *code, int lines_before,
                    const char *path, Error *error) {
  const int index = diagnosis->line - 1 - lines_before;
  if (index < 0 || (size_t)index >= code->lines.size / sizeof(CodeLine))
    return fail(error, "%s: %s", path, diagnosis->message.text);
  const CodeLine *line = (const CodeLine *)code->lines.data + index;
  const char *text = line->text + strspn(line->text, " \t");
  return fail(error, "%s:%d: %s\n    %.*s", line->file, line->number, diagnosis->message.text,
              (int)smaller((int64_t)strcspn(text, "\n"), 400), text);
}

static const CustomProgram *compile_as(const ShaderRun *run, Gl *gl, const char *version,
                                       bool compute, Error *error) {
  const Shader *shader = &run->shader;
  StageText main = {.error = error}, vertex = {.error = error}, sharing = {.error = error};
  write_stage(&main, run, gl, version, compute ? "COMPUTE" : "FRAGMENT", &shader->code);
  write_stage(&vertex, run, gl, version, "VERTEX",
              shader->vertex.files.size ? &shader->vertex : NULL);
  add(&sharing, "uniforms:");
  for (int i = 0; i < run->assignment_count; i++)
    add(&sharing, " %s %d", run->assignments[i].name, run->assignments[i].count);

  const CustomProgram *program = NULL;
  if (!main.failed && !vertex.failed && !sharing.failed) {
    const char *text = (const char *)main.text.data;
    const CustomSource source = {.vertex = compute ? NULL : (const char *)vertex.text.data,
                                 .fragment = compute ? NULL : text,
                                 .compute = compute ? text : NULL,
                                 .sharing = (const char *)sharing.text.data};
    Diagnosis diagnosis;
    program = gl_custom_program(gl, source, &diagnosis);
    if (!program)
      explain(&diagnosis, diagnosis.in_vertex ? &shader->vertex : &shader->code,
              (diagnosis.in_vertex ? vertex : main).lines_before, shader->path, error);
  }
  buffer_free(&main.text);
  buffer_free(&vertex.text);
  buffer_free(&sharing.text);
  return program;
}

// Files from the web are GLSL ES, but many were only ever run by a desktop driver that forgave
// them, so both are tried. The error is that of the first.
const CustomProgram *shader_compile(const ShaderRun *run, Gl *gl, bool compute, Error *error) {
  const Shader *shader = &run->shader;
  const char *best = gl_info(gl)->compute ? "430 core" : "410 core";
  if (shader->dialect == DIALECT_NATIVE)
    return compile_as(run, gl, best, compute, error);
  const bool web =
      gl_info(gl)->compute && (shader->dialect == DIALECT_SHADERTOY ||
                               (shader->code.version && strstr(shader->code.version, "es")));
  const CustomProgram *program = compile_as(run, gl, web ? "300 es" : "330 core", false, error);
  Error later;
  return program ? program : compile_as(run, gl, best, false, &later);
}
