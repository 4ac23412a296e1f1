// Wraps a user's code in the files of shaders/shader/dialects/, and compiles it.
#include <string.h>

#include "base/hash.h"
#include "device/gl/source.h"
#include "steps/shader/shader.h"

static const char *const noise_functions[] = {"perlin", "value_noise", "simplex", "cellular",
                                              "white_noise"};

static bool uses_undeclared(const Shader *shader, const char *function) {
  return code_mentions(&shader->code, function) && !code_declares(&shader->code, function);
}

bool shader_uses_noise(const Shader *shader) {
  for (int i = 0; shader->dialect == DIALECT_NATIVE && i < COUNT(noise_functions); i++)
    if (uses_undeclared(shader, noise_functions[i]))
      return true;
  return false;
}

// Hides the noise library's names from the user's code. Before the library, this writes macros that
// rename its functions and types. After it, this undefines those macros and the library's own.
static void hide_names(Text *to, const char *library, bool after) {
  for (Token before = {.start = ""}, token; (token = next_token(&library)).length; before = token) {
    const bool macro = token_is(before, "#") && token_is(token, "define");
    const bool named =
        !token_is(before, "define") && (token_is(token, "FORMULA") || token_is(token, "STRUCT"));
    const char *rest = library;
    if (named)
      next_token(&rest);
    const Token name = next_token(&rest);
    if (after && (macro || named))
      text_add(to, "#undef %.*s\n", (int)name.length, name.start);
    else if (named)
      text_add(to, "#define %.*s gn_own_%.*s\n", (int)name.length, name.start, (int)name.length,
               name.start);
  }
}

static void add_native(Text *to, const Shader *shader) {
  shader_add_file(to, "shader/dialects/native.glsl");
  if (!code_declares(&shader->code, "TIME") && !code_has_uniform(&shader->code, "TIME"))
    text_add(to, "uniform float TIME;\n");
  if (!code_declares(&shader->code, "SLICE") && !code_has_uniform(&shader->code, "SLICE"))
    text_add(to, "uniform int SLICE;\n");
  if (!shader_uses_noise(shader))
    return;
  Text library = {0};
  shader_add_file(&library, "shader/dialects/noise.glsl");
  to->failed |= library.failed;
  if (!to->failed) {
    hide_names(to, text_string(&library), false);
    shader_add_file(to, "shader/dialects/noise.glsl");
    hide_names(to, text_string(&library), true);
  }
  buffer_free(&library.buffer);
  for (int i = 0; i < COUNT(noise_functions); i++)
    if (uses_undeclared(shader, noise_functions[i]))
      text_add(to, "#define %s gn_%s\n", noise_functions[i], noise_functions[i]);
}

static void add_isf_image(Text *to, const char *name) {
  text_add(to, "uniform sampler2D %s;\n#define _%s_imgSize IMG_SIZE(%s)\n", name, name, name);
  text_add(to, "#define _%s_imgRect vec4(0.0, 0.0, IMG_SIZE(%s))\n#define _%s_flip false\n", name,
           name, name);
}

static void add_isf(Text *to, const Shader *shader) {
  const Isf *isf = &shader->isf;
  shader_add_file(to, "shader/dialects/isf.glsl");
  for (const IsfInput *input = isf->inputs; input < isf->inputs + isf->input_count; input++)
    if (input->count == 0)
      add_isf_image(to, input->name);
    else
      text_add(to, "uniform %s %s;\n", input->type, input->name);
  for (int i = 0; i < shader->pipeline.buffer_count; i++)
    add_isf_image(to, shader->pipeline.buffers[i].name);
}

static void blank(const char *from, const char *to) {
  for (char *letter = (char *)from; letter < to; letter++)
    *letter = *letter == '\n' ? '\n' : ' ';
}

// Turns the shader's own `out vec4` into a plain global, which our main copies. Returns its name.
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
static void add_extensions(Text *to, const Code *code) {
  const char *text = (const char *)code->text.data;
  for (Token before = {.start = ""}, token; (token = next_token(&text)).length; before = token)
    if (token_is(before, "#") && token_is(token, "extension")) {
      const Token name = next_token(&text);
      text_add(to, "#extension %.*s : enable\n", (int)name.length, name.start);
    }
}

static int count_lines(const Text *text) {
  int lines = 0;
  for (size_t i = 0; i < text->buffer.size; i++)
    lines += text->buffer.data[i] == '\n';
  return lines;
}

static void add_code(Text *to, const Code *code, bool captures) {
  const size_t start = to->buffer.size;
  text_add(to, "%s", (const char *)code->text.data);
  if (to->failed)
    return;
  const char *text = text_string(to) + start;
  Token output = captures ? capture_output(text) : (Token){0};
  if (output.length) // text_add may move `to`'s buffer, so read the name from the original code.
    output.start = (const char *)code->text.data + (output.start - text);
  for (Token before = {.start = ""}, token; (token = next_token(&text)).length; before = token)
    if (token_is(before, "#") && token_is(token, "extension"))
      blank(before.start, text + strcspn(text, "\n"));
  if (output.length && !code_mentions(code, "gl_FragColor"))
    text_add(to, "#define GN_OUTPUT %.*s\n", (int)output.length, output.start);
  else
    text_add(to, "#define GN_OUTPUT gn_result[0]\n");
}

// Writes the source of one stage. `code` is NULL for our own vertex shader. Returns the number of
// lines before the user's code.
static int write_stage(Text *to, const ShaderUse *use, const ShaderPass *pass, const Gl *gl,
                       const char *version, const char *stage, const Code *code) {
  static const char *const dialects[] = {"NATIVE", "SHADERTOY", "VIEWER", "ISF"};
  const Shader *shader = &use->shader;
  text_add(to, "#version %s\n#define GN_%s\n#define GN_%s\n%s%s%s", version, stage,
           dialects[shader->dialect],
           gl_info(gl)->has_loop_budget ? "#define GN_LOOP_BUDGET\n" : "",
           use->picture->seamless ? "#define GN_WRAPS\n" : "",
           use->mask_input != NO_INPUT ? "#define GN_MASKED\n" : "");
  if (use->steps > 1 && shader->current && use->channels > 1)
    text_add(to, "#define GN_FEEDBACK\n");
  if (pass->define)
    text_add(to, "#define %s 1\n", pass->define);
  if (shader->dialect == DIALECT_VIEWER && !code_declares(pass->code, "PLATFORM_LINUX"))
    text_add(to, "#define PLATFORM_LINUX 1\n"); // On every system, so that pixels agree.
  if (code)
    add_extensions(to, code);
  shader_add_file(to, "shader/dialects/common.glsl");
  if (!code) {
    shader_add_file(to, "shader/dialects/vertex.glsl");
    return 0;
  }
  if (shader->dialect == DIALECT_NATIVE)
    add_native(to, shader);
  else
    shader_add_file(to, shader->dialect == DIALECT_SHADERTOY ? "shader/dialects/shadertoy.glsl"
                                                             : "shader/dialects/legacy.glsl");
  // A Shadertoy file to which someone has added a main may still use these uniforms.
  static const char *const shadertoy_uniforms[][2] = {
      {"vec3", "iResolution"}, {"float", "iTime"}, {"vec4", "iMouse"}};
  for (int i = 0; shader->dialect == DIALECT_VIEWER && i < COUNT(shadertoy_uniforms); i++)
    if (uses_undeclared(shader, shadertoy_uniforms[i][1]) &&
        !code_has_uniform(code, shadertoy_uniforms[i][1]))
      text_add(to, "uniform %s %s;\n", shadertoy_uniforms[i][0], shadertoy_uniforms[i][1]);
  if (shader->dialect == DIALECT_ISF)
    add_isf(to, shader);
  const int lines_before = count_lines(to);
  add_code(to, code, shader->dialect == DIALECT_VIEWER);
  if (shader->dialect == DIALECT_SHADERTOY && code_defines_by_itself(code, "mainImage"))
    // The macro wraps the function, and Shadertoy's call precedes it.
    text_add(to, "#undef mainImage\n");
  if (code == pass->code)
    shader_add_file(to, "shader/dialects/main.glsl");
  return lines_before;
}

// A program keeps its uniforms' values, so steps share one only if they set the same uniforms.
static uint64_t program_key(const ShaderUse *use, const Text *main, const Text *vertex) {
  uint64_t key = hash_text(hash_text(0, text_string(main)), text_string(vertex));
  for (int i = 0; i < use->assignment_count; i++)
    key =
        hash_number(hash_text(key, use->assignments[i].name), (uint64_t)use->assignments[i].count);
  return key;
}

static GlProgram *compile_as(const ShaderUse *use, const ShaderPass *pass, Gl *gl,
                             const char *version, bool compute, uint64_t *key, Error *error) {
  const Shader *shader = &use->shader;
  Text main = {0}, vertex = {0};
  const int main_lines =
      write_stage(&main, use, pass, gl, version, compute ? "COMPUTE" : "FRAGMENT", pass->code);
  const int vertex_lines = write_stage(&vertex, use, pass, gl, version, "VERTEX",
                                       shader->vertex.lines.size ? &shader->vertex : NULL);
  GlProgram *program = NULL;
  if (main.failed || vertex.failed) {
    (void)fail_memory(error);
    goto done;
  }
  *key = program_key(use, &main, &vertex);
  program = gl_find_program(gl, *key);
  if (program)
    goto done;
  const ProgramSource source = compute ? (ProgramSource){.compute = text_string(&main)}
                                       : (ProgramSource){text_string(&vertex), text_string(&main)};
  Diagnosis diagnosis;
  program = gl_build_program(gl, *key, source, &diagnosis);
  if (!program && diagnosis.in_vertex)
    shader_explain(&diagnosis, &shader->vertex, vertex_lines, error);
  else if (!program)
    shader_explain(&diagnosis, pass->code, main_lines, error);
done:
  buffer_free(&main.buffer);
  buffer_free(&vertex.buffer);
  return program;
}

// Files from the web are GLSL ES, but many have only run on lenient desktop drivers, so both
// versions are tried. If both fail, the first error is reported.
static GlProgram *compile(const ShaderUse *use, const ShaderPass *pass, Gl *gl, bool compute,
                          uint64_t *key, Error *error) {
  const Shader *shader = &use->shader;
  const char *best = gl_info(gl)->compute ? "430 core" : "410 core";
  if (shader->dialect == DIALECT_NATIVE) {
    // If the compute shader fails, the kernel may be using a feature of fragment shaders.
    GlProgram *program = compile_as(use, pass, gl, best, compute, key, error);
    return program || !compute ? program : compile_as(use, pass, gl, best, false, key, &(Error){0});
  }
  const bool web =
      gl_info(gl)->compute && (shader->dialect == DIALECT_SHADERTOY ||
                               (shader->code.version && strstr(shader->code.version, "es")));
  GlProgram *program = compile_as(use, pass, gl, web ? "300 es" : "330 core", false, key, error);
  return program ? program : compile_as(use, pass, gl, best, false, key, &(Error){0});
}

const GlProgram *shader_program(const ShaderUse *use, const ShaderPass *pass, Gl *gl, bool compute,
                                uint64_t *key, Error *error) {
  GlProgram *program = gl_find_program(gl, *key);
  if (!program)
    program = compile(use, pass, gl, compute, key, error);
  if (!program || !gl_prepare_uniforms(program, error))
    return NULL;
  return program;
}
